//! With the feature `serde`, a value is its canonical text. `layout-core` has those of its own types.

use ::serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use crate::numeric::DType;
use crate::typed::expansion::Spec;
use crate::typed::expression::Node;
use crate::{Layout, LinearLayout, Mixed, Static};

layout_core::serde_as_text! {
    DType: "the name of a number type, such as \"Float16\"",
    LinearLayout: "a linear layout",
}

/// As its canonical text.
impl<S: Spec> Serialize for Static<S> {
    fn serialize<To: Serializer>(&self, to: To) -> Result<To::Ok, To::Error> {
        Self::LAYOUT.serialize(to)
    }
}

/// From the text of this layout, and of no other.
impl<'de, S: Spec> Deserialize<'de> for Static<S> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let (found, own) = (Layout::deserialize(from)?, Self::LAYOUT);
        if found != *own {
            return Err(de::Error::custom(format_args!(
                "expected the layout {own}, found {found}"
            )));
        }
        Ok(Self::new())
    }
}

/// As the [`Layout`] that it is with its values, and so to be read back as one. An empty one is refused.
impl<N: Node> Serialize for Mixed<N> {
    fn serialize<To: Serializer>(&self, to: To) -> Result<To::Ok, To::Error> {
        self.try_to_layout().map_err(ser::Error::custom)?.serialize(to)
    }
}
