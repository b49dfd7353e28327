//! What tensors, pictures, analyses and the emitter take: a layout of any kind, or a composed one.

use core::fmt::{Debug, Display};

use layout_core::Domain;

use crate::{AnyLayout, ComposedLayout, Error, Layout, Map};

/// Any [`AnyLayout`], a [`ComposedLayout`] or a [`Map`], or a reference to one. It is sealed.
///
/// ```
/// use layout_dsl::{ComposedLayout, Layout, Swizzle, analysis::Analysis, tensor::Tensor};
///
/// // The algebra refuses a second swizzle.
/// let inner: Layout = "Sw<1,0,2> o (2,4):(4,1)".parse()?;
/// let twice = ComposedLayout { outer: Swizzle::new(1, 1, -1)?, offset: 0, inner };
/// assert!(Analysis::of(twice)?.is_bijective()?);
///
/// let tensor = Tensor::new(&[0, 1, 2, 3, 4, 5, 6, 7], twice)?;
/// assert!(tensor.slice((1, ..))?.iter().eq(&[5, 4, 3, 2]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[diagnostic::on_unimplemented(message = "`{Self}` is not a layout")]
pub trait AnyMap: Staged {
    /// The run-time value.
    ///
    /// # Errors
    /// As for [`AnyLayout::try_to_layout`] or [`ComposedLayout::to_map`].
    fn to_map(&self) -> Result<Map, Error>;
}

/// A map as a tensor sees it: a layout to index and to take parts of, and then further stages.
pub trait Staged: Copy + Debug + Display + Send + Sync {
    /// Whether there are no further stages.
    const IS_LAYOUT: bool;
    type Inner: AnyLayout;
    /// The same stages after a layout of another type.
    type With<M: AnyLayout>: AnyMap;

    fn inner(&self) -> &Self::Inner;
    fn with_inner<M: AnyLayout>(&self, inner: M) -> Self::With<M>;
    /// What becomes of a value of the inner layout, which is known not to overflow.
    fn outer(&self, value: i64) -> i64;
}

impl<L: AnyLayout> AnyMap for L {
    #[inline]
    fn to_map(&self) -> Result<Map, Error> {
        Ok(Map::new(&self.try_to_layout()?))
    }
}

impl<L: AnyLayout> Staged for L {
    const IS_LAYOUT: bool = true;
    type Inner = L;
    type With<M: AnyLayout> = M;

    #[inline(always)]
    fn inner(&self) -> &L {
        self
    }

    #[inline(always)]
    fn with_inner<M: AnyLayout>(&self, inner: M) -> M {
        inner
    }

    #[inline(always)]
    fn outer(&self, value: i64) -> i64 {
        value
    }
}

macro_rules! composed {
    ($([$($parameter:ident),*] $type:ty => $owned:ty;)*) => {$(
        impl<$($parameter),*> AnyMap for $type where $owned: Domain {
            #[inline]
            fn to_map(&self) -> Result<Map, Error> {
                <$owned as Domain>::to_map(self)
            }
        }

        impl<$($parameter),*> Staged for $type where $owned: Domain {
            const IS_LAYOUT: bool = false;
            type Inner = Layout;
            type With<M: AnyLayout> = $owned;

            #[inline]
            fn inner(&self) -> &Layout {
                <$owned as Domain>::innermost(self)
            }

            fn with_inner<M: AnyLayout>(&self, inner: M) -> $owned {
                <$owned as Domain>::with_innermost(self, inner.to_layout())
            }

            #[inline]
            fn outer(&self, value: i64) -> i64 {
                crate::unwrap!(<$owned as Domain>::after_innermost(self, value))
            }
        }
    )*};
}

composed! {
    [] Map => Map;
    [] &Map => Map;
    [O, I] ComposedLayout<O, I> => ComposedLayout<O, I>;
    [O, I] &ComposedLayout<O, I> => ComposedLayout<O, I>;
}
