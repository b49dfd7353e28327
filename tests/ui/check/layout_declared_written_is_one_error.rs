use layout_dsl::layout;

layout! {
    type Bad = composition((6,2):(1,7), (3,2):(2,3));
    type Worse = coalesce(Bad);
}

fn main() {
    let _ = (Bad::new().at_index(0), Worse::SIZE);
}
