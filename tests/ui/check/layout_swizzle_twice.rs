use layout_dsl::layout;

fn main() {
    let _ = layout!(Sw<1,0,1> o Sw<3,3,3> o 512:1);
}
