use layout_dsl::layout;

fn main() {
    layout!(8:-1).at_index(3);
}
