//! Sample replies, against which a client library can test its parser.

use crate::commands::prelude::*;

const TYPES: &str = "string|integer|double|bignum|null|array|set|map|attrib|push|verbatim|true|false";

pub fn sample(_: &mut Cx, args: &mut Args, out: &mut Out) -> Result {
    let replies = out.replies();
    match args.keyword().ok_or(Error::SYNTAX)?.as_str() {
        "STRING" => replies.bulk(b"Hello World"),
        "INTEGER" => replies.integer(12345),
        "DOUBLE" => replies.double(3141.0 / 1000.0),
        "BIGNUM" => replies.big_number(b"1234567999999999999999999999999999999"),
        "NULL" => replies.null(),
        "TRUE" => replies.boolean(true),
        "FALSE" => replies.boolean(false),
        "VERBATIM" => replies.verbatim("This is a verbatim\nstring"),
        "ARRAY" => {
            replies.array(3);
            (0..3).for_each(|number| replies.integer(number));
        }
        "SET" => {
            replies.set(3);
            (0..3).for_each(|number| replies.integer(number));
        }
        "MAP" => {
            replies.map(3);
            for number in 0..3 {
                replies.integer(number);
                replies.boolean(number == 1);
            }
        }
        "ATTRIB" => {
            if replies.is_resp3() {
                replies.attribute(1);
                replies.bulk(b"key-popularity");
                replies.array(2);
                replies.bulk(b"key:123");
                replies.integer(90);
            }
            replies.bulk(b"Some real reply following the attribute");
        }
        "PUSH" if !replies.is_resp3() => return Err("RESP2 is not supported by this command".into()),
        "PUSH" => {
            // A push waits for the end of the reply that is being written.
            replies.bulk(b"Some real reply following the push reply");
            replies.push(2);
            replies.bulk(b"server-cpu-usage");
            replies.integer(42);
        }
        _ => return Err(format!("Wrong protocol type name. Please use one of the following: {TYPES}").into()),
    }
    Ok(())
}

pub fn error(_: &mut Cx, args: &mut Args, out: &mut Out) -> Result {
    out.replies().error(args.bytes()?);
    Ok(())
}
