use layout_dsl::{StaticLayout, layout};

fn read<L: StaticLayout>() -> usize {
    layout!(composition(L, (3,2):(2,3))).at_index(5)
}

fn main() {
    read::<layout!((6,2):(1,7))>();
}
