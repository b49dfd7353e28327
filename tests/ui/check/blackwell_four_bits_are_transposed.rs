use layout_dsl::atoms::SM100_128x128x64_F32E2M1E2M1_UE4M3_VS16_SS as MMA;
use layout_dsl::hardware::{InstructionDescriptor, Major};
use layout_dsl::unwrap;

const IDESC: InstructionDescriptor = unwrap!(InstructionDescriptor::new(MMA.atom(), [Major::K, Major::Mn]));

fn main() {
    println!("{IDESC}");
}
