//! Declares a function once, to get both its short form and the method that takes options.

/// Each entry gives the docs, an assertion that serves as the example, the signature, the family
/// of lane types, the options it takes, and the body. The body sees the options as `$settings`.
macro_rules! functions {
    ($(
        $(#[$doc:meta])*
        example $example:literal
        fn $name:ident($($arg:ident: $type:ty),*) -> $result:ty
        where $family:ident, $options:ident, |$settings:pat_param| $body:expr;
    )*) => {
        $(
            $(#[$doc])*
            #[doc = ""]
            #[doc = concat!("```\n# use layout_dsl::math::{self, *};\n", $example, "\n```")]
            #[inline]
            pub fn $name<X: Operand<Lane: $family>>($($arg: $type),*) -> $result {
                with(()).$name($($arg),*)
            }
        )*

        #[allow(clippy::should_implement_trait, reason = "the names are the DSL's")]
        impl<O> With<O> {$(
            #[doc = concat!("[`", stringify!($name), "`] with these options.")]
            #[inline]
            pub fn $name<X: Operand<Lane: $family>>(self, $($arg: $type),*) -> $result
            where
                O: $options,
            {
                let $settings = self.settings();
                $body
            }
        )*}
    };
}
