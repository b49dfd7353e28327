//! The string form reads what other tools print.

use layout_dsl::{Value, layout};
use static_assertions::assert_type_eq_all;

assert_type_eq_all!(
    layout!((4,8):(1,4)),
    layout!("Layout<Shape<_4,_8>>"),
    layout!("Layout((4, 8))")
);

/// The algebra tests hold the results of `FromStr` for these texts.
macro_rules! assert_as_parsed {
    ($($text:literal,)*) => {$(
        assert_eq!(layout!($text).to_string(), $text.parse::<Value>().unwrap().to_string());
    )*};
}

#[test]
fn every_form() {
    assert_as_parsed! {
        "(_4,_8):(_1,_4)",
        "(3,8):(_1,3)",
        "_8:_-1",
        "(_4):(_2)",
        "Sw<3,3,3> o _0 o (_8,_64):(_64,_1)",
        "Sw<3,3,3> o _64 o (_8,_8):(_64,_1)",
        "Sw<3,4,3> o smem_ptr[16b](unset) o (_8,_64):(_64,_1)",
        "Sw<3,4,3> o smem_ptr[1b](unset) o (_8,_1024):(_1024,_1)",
        "Sw<3,4,3>_smem_ptr[16b](0x55586133ec00) o (_8,_64):(_64,_1)",
        "smem_ptr[16b](0x55586133ec00) o Sw<3,3,3> o _0 o (_8,_64):(_64,_1)",
        "gmem_ptr[16b](0x55586133ec00) o (100,64):(64,_1)",
        "ptr[32b](0x7ffc501662b0) o (_8,_3,_2):(_3,_1,_24):",
        "(_4,_8):(_1@0,_1@1)",
        "((_2,_3),_4):((_1@0@0,_1@1@0),_1@1)",
        "ArithTuple(0,0) o (4,5):(_1@0,_1@1):",
        "(_3:_4,_8:_2)",
        "(_,_8:_2)",
        "<3:3, (2,4):(1,8)>",
        "S<3,4,3> o 0 o (128,(128,3)):(128,(1,16384))",
        "(?{div=2},4,16,2):(2,?{div=4},?{div=16},1)",
        "ptr<f32, generic> o (?,?,?):(?,?,1)",
        "tensor<ptr<f32, generic> o (100,?{div=8}):(?{i32 div=8},1)>",
        "tensor<ptr<f16, smem, align<1024>, S<3,4,3>> o ((64,16),1,(4,2)):((64,1),0,(16,4096))>",
        "Tensor<0x000000000875f580@generic o (30, 20):(20, 1)>",
        "tensor(raw_ptr(0x000000000a5f1d50: f32, generic, align<4>) o (4,3,2):(6,2,1), data=",
        r#"!cute.layout<"(2,3):(4,1)">"#,
        r#"'!cute.layout<"(?):(?{i64 div=8})">'"#,
        r#"!cute.composed_layout<"S<3,4,3> o 0 o (6,8):(8,1)">"#,
        r#"!cute.tile<"[(2,3):(1,2);(4,5):(1,4)]">"#,
        r#"!cute.memref<f16, smem, align<128>, S<3,4,3>, "((128,16),1,4,7):((64,1),0,16,8192)">"#,
        "(4, 8):(1, 4)",
        "(4,):(2,)",
        "Layout((4, 8),(1, 4))",
        "SW_3_0_3 o 0 o (8, 8):(8, 1)",
        "ComposedLayout(Swizzle(3,0,3),0,Layout((8, 8),(8, 1)))",
        "(4, 8) : (1, 4)",
        "Layout(8, 2)",
        "Swizzle(3, 0, 3)",
        "(Swizzle(3, 0, 3)) o ((8, 8) : (8, 1))",
        "(Swizzle(3, 0, 3)) o {32} o ((4, 8) : (8, 1))",
        "ComposedLayout(Swizzle(3, 0, 3), Layout((4, 8), (8, 1)), offset=32)",
        "Layout((8, 8), (8, 1), swizzle=Swizzle(3, 0, 3))",
        "Tile(Layout(3, 4), Layout(8, 2))",
        "{0} ∘ (4, 8) : (1, 4)",
        "Swizzle<3,3,3> ∘ (8,(8,8)):(8,(1,64))",
        "Layout<Shape<_4,_8>,Stride<_1,_4>>",
        "Layout<Shape<Int<128>, Int<32>>, Stride<Int<32>, Int<1>>>{}",
        "Layout<Shape<_4,_1,_8>>",
        "Layout<_8,_m1>",
        "make_layout(make_shape(Int<4>{}, Int<8>{}), make_stride(Int<8>{}, _1{}))",
        "make_layout(Shape<_4,_8>{}, LayoutRight{})",
        "decltype(composition(Swizzle<3, 3, 3>{}, Layout<Shape<_64, _64>, Stride<_64, _1>>{}))",
        "ComposedLayout<Swizzle<2,4,3>, smem_ptr_flag, Layout<Shape< _512,_8>,Stride<_1, _512>>>",
        "cute::Layout<cute::tuple<cute::C<4>, cute::C<8> >, cute::tuple<cute::C<1>, cute::C<4> > >",
        "cute::Layout<cute::tuple<int, int>, cute::tuple<cute::C<1>, int> >",
        "cute::ComposedLayout<cute::Swizzle<3, 4, 3>, cute::smem_ptr_flag_bits<16>, cute::Layout<cute::tuple<cute::_8, cute::_64>, cute::tuple<cute::_64, cute::_1>>>",
    }
}

#[test]
fn a_name_in_pasted_text_is_a_constant() {
    const BM: usize = 128;
    assert_eq!(layout!("Layout<Shape<Int<BM>, _8>, Stride<_8, _1>>").to_string(), "(128,8):(8,1)");
    assert_eq!(layout!("cute.make_layout((8, BM), stride=(BM, 1))").to_string(), "(8,128):(128,1)");
    assert_eq!(layout!("BM:1 o 4:2").to_string(), "4:2");
}

#[test]
fn a_constant_before_a_colon_is_no_label() {
    const BM: usize = 128;
    const SMALL: usize = 3;
    assert_eq!(layout!("BM: SMALL o 4:2").to_string(), "4:6");
    assert_eq!(layout!("BM: size(2:1)").to_string(), "128:2");
    assert_eq!(layout!("tile: make_shape(BM * 2, 8 / 2):(1, 0)").to_string(), "(256,4):(1,0)");
}
