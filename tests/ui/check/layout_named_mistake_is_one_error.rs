use layout_dsl::layout;

layout! {
    type A = (4,6):(1,10);
    type Bad = A o 5:5;
    type Worse = coalesce(Bad);
}
const SIZE: usize = Worse::SIZE;

fn main() {
    let _ = (Bad::new().at([0]), SIZE);
}
