use layout_dsl::__private::{Leaf, Uncounted, Written};
use layout_dsl::{Static, tensor::Tensor};

type Forged = Static<Written<(Leaf<-9, -1>, Leaf<-1, 0>, Leaf<11, -1>), Uncounted>>;

fn main() {
    let _ = Tensor::new(&[0; 2], Forged::new()).map(|tensor| tensor[50]);
}
