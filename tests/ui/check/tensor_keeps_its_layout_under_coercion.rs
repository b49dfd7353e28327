use layout_dsl::layout;
use layout_dsl::tensor::{Tensor, TensorRef};

trait Length {
    const N: usize;
}

impl Length for for<'a> fn(&'a ()) {
    const N: usize = 2;
}

#[allow(coherence_leak_check)]
impl Length for fn(&'static ()) {
    const N: usize = 1000;
}

layout! { type Long<T: Length> = { T::N }:1; }

fn main() {
    let short = Tensor::new(&[0; 2], Long::<for<'a> fn(&'a ())>::new()).unwrap();
    let _long: TensorRef<i32, Long<fn(&'static ())>> = short;
}
