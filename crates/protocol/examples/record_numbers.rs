//! Records how a real Redis reads and prints numbers, for `tests/numbers.rs`. It writes to keys named `numbers:*`.
//!
//! ```text
//! cargo run -p glasskey-protocol --example record_numbers -- PORT 60 > crates/protocol/tests/numbers.txt
//! ```
//! The last argument is how many random cases of each shape to add to the fixed ones.

use std::error::Error;
use std::io::{Read, Write};
use std::net::TcpStream;

use fastrand::Rng;
use glasskey_protocol::value::Reply;
use glasskey_protocol::{request, text};

const EDGES: &str = r#""" " " " 1" "1 " "\t1" "\x0b1" "1\x00" "1\x00x" "\x00" "\xff" ١ + - +1 +-1 --1 007 -0 -0.0 . .5 5.
    1e 1e+ e5 1E5 1e+5 1.e1 1_0 1,5 1d 1f 0b1 1.2.3 nan -nan nan(1) inf +inf -INF infinity infi
    0x 0x10 -0X1f 0x.8 0x. 0x1p 0x1p2 0x1.8P-1 0xep1 0x1e+1 0x0p0 0x1p-1074 0x1p-1075 0x1.8p-1074 0x1p1024 0x1p16384
    0x1.00000000000008p0 0x1.000000000000080000000000000000001p0 0x1p99999999999999999999 0x1p-99999999999999999999
    1e308 1.7976931348623157e308 1.7976931348623159e308 1e400 -1e400 1e-310 5e-324 3e-324 2e-324 -2e-324 1e-325
    1e-342 1e-343 1e-400 2.2250738585072014e-308 2.2250738585072011e-308 1e5000 1e-4940 1e-4951 1e-5000
    0e99999999999999 1e99999999999999999999 1e-99999999999999999999 1e23 1e22 1e21 5e18 12345678901234567890
    4611686018427387904 4611686018427388928 -4611686018427387904 9223372036854775807 9223372036854775808
    -9223372036854775808 -9223372036854775809 18446744073709551616 9007199254740993 39.1380479807335
    0.000001 0.0000001 0.00012345 0.0012345678 1234.1234567 12345.1234567 12345.123456 1e-17 5e-18 6e-18 -1e-18
    0.000003814697265625 0.000011444091796875 0.999999999999999999 2e308 1e309 100e-344 1234567890123456789e-342
    12345678901234567890e-343 1.000000000000000000e-324 1.0000000000000000000e-324 0.001e311 0.002e311 0.1e310
    9999999999999999999e308 99999999999999999999e308 0000000000000000000002e308"#;

const SHAPES: [fn(&mut Rng) -> String; 6] = [
    |rng| format!("{:e}", f64::from_bits(rng.u64(..))),
    |rng| format!("{:e}", (rng.f64() - 0.5) * 10f64.powi(rng.i32(-10..26))),
    |rng| format!("{}.{}", rng.i32(-99_999..99_999), digits(rng, 10, 12)),
    |rng| format!("{}e{}", digits(rng, 10, 25), rng.i32(-30..10)),
    |rng| format!("0x{}.{}p{}", digits(rng, 16, 4), digits(rng, 16, 20), rng.i32(-70..70)),
    |rng| format!("0x1p{}", rng.i32(-1074..1024)),
];

fn digits(rng: &mut Rng, radix: u32, most: usize) -> String {
    (0..rng.usize(1..=most)).map(|_| rng.digit(radix)).collect()
}

fn main() -> Result<(), Box<dyn Error>> {
    let [_, port, count] = &std::env::args().collect::<Vec<_>>()[..] else { return Err("give PORT and COUNT".into()) };
    let mut redis = Redis(TcpStream::connect(("127.0.0.1", port.parse()?))?);
    let mut rng = Rng::with_seed(1);
    println!("# Recorded from Redis by examples/record_numbers.rs. A ? is an error.");

    // A long member makes it a skiplist, which keeps the sign of -0.
    let member = [b'm'; 70];
    redis.call(&[b"ZADD", b"numbers:bounds", b"-inf", b"a", b"0", b"b", b"1", b"c", b"16", b"d", b"inf", b"e"])?;
    for number in text::split_line(EDGES.as_bytes())? {
        redis.score(&number, &member)?;
        let count = redis.call(&[b"ZCOUNT", b"numbers:bounds", &number, b"inf"])?;
        println!("bound {} {count}", text::argument(&number));
        redis.call(&[b"SET", b"numbers:integer", &number])?;
        println!("integer {} {}", text::argument(&number), redis.call(&[b"INCRBY", b"numbers:integer", b"0"])?);
        redis.sum(b"0", &number)?;
    }
    for _ in 0..count.parse()? {
        for shape in SHAPES {
            redis.score(shape(&mut rng).as_bytes(), &member)?;
        }
        // The other shapes reach sums with hundreds of digits, which the fixed cases cover.
        for shape in &SHAPES[2..5] {
            redis.sum(SHAPES[rng.usize(1..5)](&mut rng).as_bytes(), shape(&mut rng).as_bytes())?;
        }
    }
    Ok(())
}

struct Redis(TcpStream);

impl Redis {
    fn score(&mut self, number: &[u8], member: &[u8]) -> std::io::Result<()> {
        self.call(&[b"DEL", b"numbers:score"])?;
        self.call(&[b"ZADD", b"numbers:score", number, member])?;
        println!("score {} {}", text::argument(number), self.call(&[b"ZSCORE", b"numbers:score", member])?);
        Ok(())
    }

    fn sum(&mut self, first: &[u8], second: &[u8]) -> std::io::Result<()> {
        self.call(&[b"SET", b"numbers:sum", first])?;
        let sum = self.call(&[b"INCRBYFLOAT", b"numbers:sum", second])?;
        println!("sum {} {sum}", text::command_line(&[first, second]));
        Ok(())
    }

    fn call(&mut self, args: &[&[u8]]) -> std::io::Result<String> {
        self.0.write_all(&request::encode(args))?;
        let (mut input, mut buffer) = (Vec::new(), [0; 8192]);
        loop {
            match Reply::decode(&input) {
                Some((Reply::Bulk(bytes), _)) => return Ok(text::argument(&bytes)),
                Some((Reply::Integer(value), _)) => return Ok(value.to_string()),
                Some(_) => return Ok("?".to_owned()),
                None => match self.0.read(&mut buffer)? {
                    0 => return Err(std::io::ErrorKind::UnexpectedEof.into()),
                    len => input.extend_from_slice(&buffer[..len]),
                },
            }
        }
    }
}
