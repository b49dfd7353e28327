//! Assertions that fail the build.

/// Fails to compile unless an access to shared memory has no bank conflict.
///
/// The operands are those of [`bank_conflicts`](crate::analysis::bank_conflicts): the tile, the
/// thread-value layout, the bits of an element and of an access, and `nvidia`, `cdna3_read`,
/// `cdna3_write`, `cdna4_read`, `rdna3_read` or `rdna4_read`.
/// Each is written as in [`layout!`](crate::layout), where `&value`
/// must be a constant. The error names the lanes that collide.
///
/// ```
/// use layout_dsl::{assert_conflict_free, layout};
///
/// layout! {
///     type Smem = tile_to_shape(Sw<3,3,3> o (8,64):(64,1), (128,64));
///     type Ldmatrix = ((16,2),(8,8,4)):((1,1024),(128,16,2048));
/// }
/// assert_conflict_free!(Smem, Ldmatrix, 16, 128, nvidia);
/// ```
///
/// ```compile_fail
/// layout_dsl::assert_conflict_free!((32,32):(32,1), (32,32):(1,32), 32, 32, nvidia);
/// ```
///
/// # In generic code
///
/// Each assertion is an item, so that `cargo check` reports it, and an item cannot name the generic
/// parameters of a function around it. There, call the same operation in `layout!`, which fails at
/// `cargo build` for each use that breaks it:
///
/// ```
/// use layout_dsl::{StaticLayout, layout};
///
/// fn read_columns<Smem: StaticLayout>(_smem: Smem) {
///     layout!(assert_conflict_free(Smem, (32,32):(1,32), 32, 32, nvidia));
/// }
/// read_columns(layout!((32,32):(33,1)));
/// ```
#[macro_export]
macro_rules! assert_conflict_free {
    ($($operands:tt)*) => {
        $crate::__private::assertion! { $crate assert_conflict_free $($operands)* }
    };
}

/// Fails to compile unless a layout allows accesses of a given width.
///
/// The operands are the layout, the bits of an element and of an access, and optionally a
/// thread-value layout whose every access must be that wide. See
/// [`vector_width`](crate::analysis::vector_width) and
/// [`thread_vector_width`](crate::analysis::thread_vector_width), and
/// [`assert_conflict_free!`](crate::assert_conflict_free) for generic code.
///
/// ```
/// use layout_dsl::assert_vectorizable;
///
/// assert_vectorizable!((32,32):(36,1), 32, 128);
/// assert_vectorizable!((32,32):(36,1), 32, 128, (32,32):(1,32));
/// ```
#[macro_export]
macro_rules! assert_vectorizable {
    ($($operands:tt)*) => {
        $crate::__private::assertion! { $crate assert_vectorizable $($operands)* }
    };
}

/// Fails to compile unless a layout is [injective](crate::analysis::is_injective). The error names
/// two coordinates that share an offset.
///
/// ```
/// layout_dsl::assert_injective!((128,64):(72,1));
/// ```
#[macro_export]
macro_rules! assert_injective {
    ($($operands:tt)*) => {
        $crate::__private::assertion! { $crate assert_injective $($operands)* }
    };
}

/// Fails to compile unless a layout is [bijective](crate::analysis::is_bijective). The error names
/// two coordinates that share an offset, or an offset that none has.
///
/// ```
/// layout_dsl::assert_bijective!(((8,16),(8,8)):((1024,1),(128,16)));
/// ```
#[macro_export]
macro_rules! assert_bijective {
    ($($operands:tt)*) => {
        $crate::__private::assertion! { $crate assert_bijective $($operands)* }
    };
}

/// Fails to compile unless two layouts are [the same function](crate::analysis::functionally_equal).
/// The error names a coordinate at which they differ.
///
/// ```
/// layout_dsl::assert_functionally_equal!(
///     Sw<3,4,3> o smem_ptr[16b] o (128,64):(64,1),
///     tile_to_shape(Sw<3,3,3> o (8,64):(64,1), (128,64)),
/// );
/// ```
#[macro_export]
macro_rules! assert_functionally_equal {
    ($($operands:tt)*) => {
        $crate::__private::assertion! { $crate assert_functionally_equal $($operands)* }
    };
}
