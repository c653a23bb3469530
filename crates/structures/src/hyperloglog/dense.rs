//! Every register in six bits, so four registers to three bytes, from the lowest bit up.
//! ```text
//! byte      0          1          2
//!        bbaaaaaa   ccccbbbb   ddddddcc
//! ```

use std::ops::Range;

use super::REGISTERS;

const WIDTH: usize = 6;
const MASK: u32 = (1 << WIDTH) - 1;
pub const BYTES: usize = REGISTERS * WIDTH / 8;

/// The one or two bytes that hold a register.
pub fn bytes_of(index: usize) -> Range<usize> {
    index * WIDTH / 8..((index + 1) * WIDTH).div_ceil(8)
}

#[inline]
fn unpack_four([a, b, c]: [u8; 3]) -> [u8; 4] {
    let bits = u32::from_le_bytes([a, b, c, 0]);
    [(bits & MASK) as u8, (bits >> WIDTH & MASK) as u8, (bits >> (2 * WIDTH) & MASK) as u8, (bits >> (3 * WIDTH)) as u8]
}

#[inline]
fn pack_four(values: [u8; 4]) -> [u8; 3] {
    let [a, b, c, _] = values.iter().rfold(0, |bits, &value| bits << WIDTH | u32::from(value)).to_le_bytes();
    [a, b, c]
}

pub fn get(body: &[u8], index: usize) -> u8 {
    unpack_four(body.as_chunks().0[index / 4])[index % 4]
}

pub fn set(body: &mut [u8], index: usize, value: u8) {
    let group = &mut body.as_chunks_mut().0[index / 4];
    let mut values = unpack_four(*group);
    values[index % 4] = value;
    *group = pack_four(values);
}

pub fn pack(registers: &[u8]) -> Vec<u8> {
    registers.as_chunks().0.iter().map(|&values| pack_four(values)).collect::<Vec<_>>().into_flattened()
}

/// Raises each register of the union to the value that it has here.
pub fn merge(body: &[u8], union: &mut [u8]) {
    for (&group, four) in body.as_chunks().0.iter().zip(union.as_chunks_mut::<4>().0) {
        let [a, b, c, d] = unpack_four(group);
        *four = [four[0].max(a), four[1].max(b), four[2].max(c), four[3].max(d)];
    }
}
