//! What Redis prints on its standard output instead of replying with it. The layout is Redis's, without addresses.

use glasskey_protocol::text::readable;
use glasskey_structures::listpack::{Element, Listpack, OVERHEAD, Shape};
use glasskey_structures::quicklist::Node;

use super::open;
use super::switches::is_on;
use crate::commands::prelude::*;
use crate::value::{Hash, List, Set, Value, Zset};

/// A printout ends at the first entry or node past this length.
const MOST_BYTES: usize = 1 << 20;
const ENTRY_BYTES_SHOWN: usize = 64;
const TEXT_BYTES_SHOWN: usize = 40;

pub fn log(cx: &mut Cx, args: &mut Args, out: &mut Out) -> Result {
    cx.env.debugging.print(format!("DEBUG LOG: {}\n", clipped(args.bytes()?, MOST_BYTES)));
    out.ok()
}

pub fn listpack(cx: &mut Cx, args: &mut Args, out: &mut Out) -> Result {
    let listpack = match &open(cx.keys, args, cx.env)?.value {
        Value::List(list) if let List::Packed(listpack) = &**list => listpack,
        Value::Set(set) if let Set::Packed(listpack) = &**set => listpack,
        Value::Hash(hash) if let Hash::Packed(listpack) = &**hash => listpack,
        Value::Zset(zset) if let Zset::Packed(packed) = &**zset => &packed.0,
        _ => return Err("Not a listpack encoded object.".into()),
    };
    let mut text = String::new();
    write_entries(listpack, &mut text);
    cx.env.debugging.print(finished(text));
    out.status("Listpack structure printed on stdout")
}

pub fn quicklist(cx: &mut Cx, args: &mut Args, out: &mut Out) -> Result {
    let quicklist = match &open(cx.keys, args, cx.env)?.value {
        Value::List(list) if let List::Linked(quicklist) = &**list => quicklist,
        _ => return Err("Not a quicklist encoded object.".into()),
    };
    let with_entries = args.optional().is_some_and(is_on);
    let (count, nodes, fill) = (quicklist.len(), quicklist.nodes().len(), quicklist.fill().setting());
    let depth = quicklist.compress_depth();
    let mut text = format!("{{count : {count}}}\n{{len : {nodes}}}\n{{fill : {fill}}}\n{{compress : {depth}}}\n");
    for (number, node) in quicklist.nodes().enumerate() {
        if text.len() > MOST_BYTES {
            break;
        }
        let container = if let Node::Plain(_) = node { "PLAIN" } else { "PACKED" };
        let encoding = if quicklist.is_compressed(number) { "LZF" } else { "RAW" };
        let (size, count) = (node.as_bytes().len(), node.len());
        text += &format!("{{quicklist node({number})\n");
        text += &format!("{{container : {container}, encoding: {encoding}, size: {size}, count: {count}}}\n");
        match node {
            _ if !with_entries => {}
            Node::Plain(element) => text += &format!("{{ entry : {} }}\n}}\n", clipped(element, TEXT_BYTES_SHOWN)),
            Node::Packed(listpack) => {
                text += "{ listpack:\n";
                write_entries(listpack, &mut text);
                text += "}\n}\n";
            }
        }
    }
    cx.env.debugging.print(finished(text));
    out.status("Quicklist structure printed on stdout")
}

fn write_entries(listpack: &Listpack, text: &mut String) {
    let (bytes, stride) = (listpack.as_bytes(), listpack.shape().stride());
    *text += &format!("{{total bytes {}}} {{num entries {}}}\n", bytes.len(), listpack.len() * stride);
    let mut offset = OVERHEAD - 1;
    let elements = listpack.records().flat_map(|record| (0..stride).map(move |nth| record.entry(nth)));
    for (index, element) in elements.enumerate() {
        if text.len() > MOST_BYTES {
            return;
        }
        let (header, payload, back_length) = parts_of(element);
        let size = header + payload + back_length;
        let hex: String =
            bytes[offset..][..size.min(ENTRY_BYTES_SHOWN)].iter().map(|byte| format!("{byte:02x}|")).collect();
        *text += &format!(
            "{{\n\tindex: {index:2},\n\toffset: {offset},\n\thdr+entrylen+backlen: {size:2},\n\thdrlen: {header:3},\n\
             \tbacklen: {back_length:2},\n\tpayload: {payload}\n\tbytes: {hex}\n\t[str]{}\n}}\n",
            clipped(&element.text(), TEXT_BYTES_SHOWN)
        );
        offset += size;
    }
    *text += "{end}\n\n";
}

/// The sizes of an entry's header, payload and back-length. An integer's header is its first byte.
fn parts_of(element: Element) -> (usize, usize, usize) {
    let size = Listpack::of(Shape::Elements, [element]).as_bytes().len() - OVERHEAD;
    match element {
        Element::Integer(_) => (1, size - 2, 1),
        Element::Bytes(text) => {
            let header = match text.len() {
                0..64 => 1,
                64..4096 => 2,
                _ => 5,
            };
            (header, text.len(), size - header - text.len())
        }
    }
}

fn clipped(bytes: &[u8], most: usize) -> String {
    readable(&bytes[..bytes.len().min(most)]) + if bytes.len() > most { "..." } else { "" }
}

fn finished(text: String) -> String {
    if text.len() > MOST_BYTES { text + "(Glasskey prints about 1 MiB at most)\n" } else { text }
}
