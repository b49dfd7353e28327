use layout_dsl::numeric::Float16;

pub const COUNT: i8 = Float16::NAN.to();

fn main() {}
