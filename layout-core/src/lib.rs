//! The layout algebra and notation behind `layout-dsl`.

#![no_std]
