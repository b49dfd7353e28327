//! `layout banks`.

use std::io::Write;

use layout_dsl::analysis::{
    Access, Hardware, Lanes, Phase, bank_conflicts, bank_phases, best_swizzle, thread_vector_width,
};
use layout_dsl::limits::MAX_ANALYSIS_STEPS;
use layout_dsl::{Error, ErrorKind, IntTuple, Layout};
use serde_json::{Value, json};

use crate::failure::{Failure, evaluate_for, evaluate_tv};
use crate::figures::{Figures, degree};

/// Find the worst bank conflict of an access to shared memory, and the lanes that collide
#[derive(clap::Args)]
#[command(after_help = "Examples:
  layout banks '(32,32):(32,1)' '(32,32):(1,32)' --element-bits 32 --access-bits 32 --hardware nvidia
  layout banks '(64,32):(32,1)' '((16,4),(8,4)):((1,512),(64,16))' -e 16 -a 128 --hardware cdna3_read --json
  layout banks 'Layout_K_SW64_Atom o <8,8>' SM80_16x8x8_F32F16F16F32_TN.b -e 16 -a 32 --hardware nvidia")]
pub(crate) struct Arguments {
    /// The tile in shared memory
    smem: String,
    /// The thread-value layout, from (thread, value) to a 1-D coordinate of the tile
    tv: String,
    /// The width of an element
    #[arg(short, long, value_name = "BITS")]
    element_bits: u32,
    /// The width of each thread's instruction, from 8 to 128
    #[arg(short, long, value_name = "BITS")]
    access_bits: u32,
    /// nvidia, cdna3_read, cdna3_write or cdna4_read
    #[arg(long)]
    hardware: Hardware,
    /// List every phase of every warp and instruction instead, one a line
    #[arg(long)]
    phases: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    let &Arguments { element_bits, access_bits, hardware, json, .. } = arguments;
    let smem: Layout = evaluate_for(&arguments.smem, Some(element_bits))?;
    let tv = evaluate_tv(&arguments.tv, &smem, Some(element_bits))?;
    let refusal = |error| with_widest_access(error, &smem, &tv, element_bits);
    if arguments.phases {
        if tv.size() > MAX_ANALYSIS_STEPS {
            return Err(Failure::refused(format!(
                "cannot list the phases of {} elements: the limit is {MAX_ANALYSIS_STEPS}; \
                 without --phases the worst one is found at once",
                tv.size()
            )));
        }
        for phase in
            bank_phases(&smem, &tv, element_bits, access_bits, hardware).map_err(refusal)?
        {
            match json {
                true => writeln!(out, "{}", phase_fields(&phase))?,
                false => writeln!(out, "{}: degree {}", place(&phase), phase.degree)?,
            }
        }
        return Ok(());
    }
    let report =
        bank_conflicts(&smem, &tv, element_bits, access_bits, hardware).map_err(refusal)?;
    let (worst, mut figures) = (report.worst, Figures::default());
    figures.field("degree", report.degree).line("degree", degree(report.degree));
    figures.field("conflict_free", report.degree == 1).field("worst", phase_fields(&worst));
    figures.field("widest_access_bits", report.widest_access_bits);
    figures.line("widest access", format!("{} bits", report.widest_access_bits));

    let mut at_bank = Vec::new();
    if report.degree > 1 {
        figures.line("worst phase", place(&worst)).line("colliding lanes", worst.colliding);
        let (threads, extents) = (tv.mode(0)?.size(), smem.shape().product_each()?);
        for lane in worst.at_bank.iter() {
            let thread = worst.warp * hardware.lanes() + lane;
            let index = tv.try_signed_at_index(thread + worst.value * threads)?;
            let coordinate = IntTuple::int(index).idx2crd(&extents)?.to_string();
            let offset = smem.try_signed_at_index(index as usize)?;
            figures.line(
                if at_bank.is_empty() { "fullest bank" } else { "" },
                format!("bank {}, lane {lane:>2}: offset {offset} at {coordinate}", worst.bank),
            );
            at_bank.push(
                json!({"lane": lane, "thread": thread, "coordinate": coordinate, "offset": offset}),
            );
        }
        let access = [Access::new(&tv, access_bits, hardware)];
        if let Ok(choice) = best_swizzle(&smem.unswizzled(), element_bits, &access)
            && choice.degree < report.degree
        {
            figures.line("better", format!("{} has degree {}", choice.layout, choice.degree));
        }
    }
    figures.field("at_bank", at_bank);
    Ok(figures.write(json, out)?)
}

/// A refusal, which for a broken vector also says how wide an access can be.
fn with_widest_access(error: Error, smem: &Layout, tv: &Layout, element_bits: u32) -> Failure {
    use ErrorKind::{MisalignedVector, PartialVector, SplitVector};
    match (error.kind(), thread_vector_width(smem, tv)) {
        (MisalignedVector { .. } | PartialVector { .. } | SplitVector { .. }, Ok(width)) => {
            let bits = width * element_bits as usize;
            Failure::refused(format!("{error}\n  the widest legal access is {bits} bits"))
        }
        _ => error.into(),
    }
}

fn place(phase: &Phase) -> String {
    format!("warp {}, from value {}, lanes {}", phase.warp, phase.value, phase.lanes)
}

fn phase_fields(phase: &Phase) -> Value {
    let list = |lanes: Lanes| lanes.iter().collect::<Vec<_>>();
    json!({
        "warp": phase.warp,
        "value": phase.value,
        "lanes": list(phase.lanes),
        "degree": phase.degree,
        "bank": phase.bank,
        "colliding": list(phase.colliding),
    })
}
