use layout_dsl::layout;

fn main() {
    let l = layout!(32:1);
    let l = layout!(&l o &l);
    let l = layout!(&l o &l);
    let l = layout!(&l o &l);
    let l = layout!(&l o &l);
    let l = layout!(&l o &l);
    let l = layout!(&l o &l);
    let l = layout!(&l o &l);
    let l = layout!(&l o &l);
    let l = layout!(&l o &l);
    let l = layout!(&l o &l);
    let l = layout!(&l o &l);
    let l = layout!(&l o &l);
    let l = layout!(&l o &l);
    let l = layout!(&l o &l);
    let l = layout!(&l o &l);
    println!("{l}");
}
