//! A kernel that keeps an error's wording and reads a number from text. It is far too large to be of
//! use, but it must compile: a cast between a float and 128 bits in that code crashes rustc.

#![cfg_attr(target_arch = "nvptx64", feature(abi_ptx))]
#![no_std]
#![cfg(target_arch = "nvptx64")]
#![allow(unsafe_code, reason = "a kernel is exported by name")]

use device_kernels as _;
use layout_dsl::numeric::Int4;

#[unsafe(no_mangle)]
extern "ptx-kernel" fn worded(text: &[u8; 40], number: &mut Int4) {
    *number = layout_dsl::unwrap!(str::from_utf8(text).unwrap().parse::<Int4>());
}
