//! The operations of a chain as data, and their text in the vectors.

use std::str::FromStr;

use layout_dsl::view::{Buffer, TensorView, ViewError};

pub(crate) type View = TensorView<'static>;

#[derive(Clone, Debug)]
pub(crate) enum Step {
    Slice { dim: usize, start: usize, end: usize, step: usize },
    Permute(Vec<usize>),
    Broadcast(usize, usize),
    ReshapeDim(usize, Vec<isize>),
    Flatten(usize, usize),
    Expand(usize),
    Squeeze(usize),
    Select(usize, usize),
    DynamicSelect(usize, usize),
    Reshape(Vec<usize>),
    Rearrange(String, Vec<(String, usize)>),
}

impl Step {
    pub(crate) fn apply(&self, view: &View) -> Result<View, ViewError> {
        match self {
            &Self::Slice { dim, start, end, step } => view.slice(dim, start, end, step),
            Self::Permute(dims) => view.permute(dims),
            &Self::Broadcast(dim, size) => view.broadcast(dim, size),
            Self::ReshapeDim(dim, shape) => view.reshape_dim(*dim, shape),
            &Self::Flatten(first, last) => view.flatten_dims(first, last),
            &Self::Expand(dim) => view.expand_dim(dim),
            &Self::Squeeze(dim) => view.squeeze_dim(dim),
            &Self::Select(dim, index) => view.select(dim, index),
            &Self::DynamicSelect(dim, index) => view.dynamic_select(dim, index),
            Self::Reshape(shape) => view.reshape(shape),
            Self::Rearrange(pattern, sizes) => {
                let sizes: Vec<_> = sizes.iter().map(|(name, size)| (&**name, *size)).collect();
                view.rearrange(pattern, &sizes)
            }
        }
    }

    /// `None` for a negative number where the method takes a `usize`, which no caller can write.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let (name, rest) = text.split_once(' ').unwrap();
        let words: Vec<&str> = rest.split(' ').collect();
        let number = |i: usize| words[i].parse().ok();
        Some(match name {
            "slice" => {
                let step = if words.len() > 3 { number(3)? } else { 1 };
                Self::Slice { dim: number(0)?, start: number(1)?, end: number(2)?, step }
            }
            "permute" => Self::Permute(tuple(rest)?),
            "broadcast" => Self::Broadcast(number(0)?, number(1)?),
            "reshape_dim" => Self::ReshapeDim(number(0)?, tuple(words[1])?),
            "flatten_dims" => Self::Flatten(number(0)?, number(1)?),
            "expand_dim" => Self::Expand(number(0)?),
            "squeeze_dim" => Self::Squeeze(number(0)?),
            "select" => Self::Select(number(0)?, number(1)?),
            "dynamic_select" => Self::DynamicSelect(number(0)?, number(1)?),
            "reshape" => Self::Reshape(tuple(rest)?),
            "rearrange" => {
                let (pattern, sizes) = rest.split_once(';').unwrap_or((rest, ""));
                let sizes = sizes.split_whitespace().map(|size| size.split_once('=').unwrap());
                let sizes = sizes.map(|(name, size)| Some((name.into(), size.parse().ok()?)));
                Self::Rearrange(pattern.into(), sizes.collect::<Option<_>>()?)
            }
            _ => panic!("unknown operation in `{text}`"),
        })
    }
}

/// The numbers of `(1,2)` or `1,2`.
pub(crate) fn tuple<T: FromStr>(text: &str) -> Option<Vec<T>> {
    text.trim_matches(['(', ')']).split_terminator(',').map(|item| item.parse().ok()).collect()
}

/// The result of a chain's last operation, or `None` if that cannot be written. Those before it must
/// succeed.
pub(crate) fn run(buffer: &str, chain: &str) -> Option<Result<View, ViewError>> {
    let buffer = match buffer {
        "hbm" => Buffer::Hbm,
        "sbuf" => Buffer::Sbuf,
        "psum" => Buffer::Psum,
        _ => panic!("unknown buffer `{buffer}`"),
    };
    let mut parts = chain.split(" | ");
    let mut result = Some(View::in_buffer(buffer, &tuple(parts.next().unwrap())?));
    for part in parts {
        let view = result.unwrap().unwrap_or_else(|error| panic!("{chain}: {error}"));
        result = Step::parse(part).map(|step| step.apply(&view));
    }
    result
}
