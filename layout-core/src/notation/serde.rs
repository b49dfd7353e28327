//! With the feature `serde`, a value is its canonical text.

use crate::analysis::Hardware;
use crate::{Coord, IntTuple, Layout, Map, Placed, Swizzle, SymbolicLayout, Tiler};

/// `Serialize` by `Display`, and `Deserialize` by `FromStr`. Each type has what an error expects.
#[doc(hidden)]
#[macro_export]
macro_rules! serde_as_text {
    ($($type:ty: $expected:literal,)*) => {$(
        /// As its canonical text.
        impl ::serde::Serialize for $type {
            fn serialize<S: ::serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                to.collect_str(self)
            }
        }

        /// From any text that `parse` reads.
        impl<'de> ::serde::Deserialize<'de> for $type {
            fn deserialize<D: ::serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                struct Text;
                impl ::serde::de::Visitor<'_> for Text {
                    type Value = $type;

                    fn expecting(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                        f.write_str(concat!("a string that holds ", $expected))
                    }

                    fn visit_str<E: ::serde::de::Error>(self, text: &str) -> Result<$type, E> {
                        text.parse().map_err(E::custom)
                    }
                }
                from.deserialize_str(Text)
            }
        }
    )*};
}

serde_as_text! {
    Coord: "a coordinate, such as \"(_,2)\"",
    Hardware: "a kind of hardware, such as \"nvidia\"",
    IntTuple: "a tuple, such as \"(4,8)\"",
    Layout: "a layout, such as \"(4,8):(1,4)\"",
    Map: "a layout or a composed layout",
    Placed: "a layout with its origin",
    Swizzle: "a swizzle, such as \"Sw<3,3,3>\"",
    SymbolicLayout: "a layout, such as \"(?m,8):(8,1)\"",
    Tiler: "a tiler, such as \"<4,8>\"",
}
