use layout_dsl::layout;

layout! { type A = (4,8):(1,4); }

fn main() {
    let _ = layout!(
        flatten(flatten(flatten(flatten(flatten(flatten(flatten(flatten(
        flatten(flatten(flatten(flatten(flatten(flatten(flatten(flatten(
        flatten(flatten(flatten(flatten(flatten(flatten(flatten(flatten(
        flatten(flatten(flatten(flatten(flatten(flatten(flatten(flatten(
        A
        ))))))))))))))))))))))))))))))))
    );
}
