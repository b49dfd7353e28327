//! What the shim plays, and the faults that it reports.

use layout_dsl::emit::shim::{Argument, Program, Run, ShimError};

use crate::assert_fails;

/// Runs `body` on one block of 64 threads with 1 KiB of shared memory, and gives `x`.
fn run(body: &str, models: &str) -> Result<(Vec<u32>, Run), ShimError> {
    let text = format!(
        "__global__ void kernel(const unsigned *given, unsigned *x) {{\n\
         const unsigned t = threadIdx.x; unsigned *shared = (unsigned *)dynamic_shared;\n{body}\n}}\n\
         cudaError_t go(const unsigned *given, unsigned *x) {{ kernel<<<1, 64, 1024>>>(given, x); return 0; }}"
    );
    let (given, mut x) = (vec![7_u32; 4], vec![0_u32; 65]);
    let run = Program::with_models(&text, "go", models)?.run([(&given).into(), (&mut x).into()])?;
    Ok((x, run))
}

#[test]
fn faults_are_named() {
    for (body, reason) in [
        (
            "x[t + 1000] = 1;",
            "thread 0 of block 0: an access outside argument 1, at byte 4000 of 260",
        ),
        ("x[t + 2] = 1;", "a store outside argument 1, at byte 260 of 260"),
        ("*(unsigned *)given = 1;", "a store to argument 0, which is not mutable"),
        ("*(uint4 *)&x[t] = *(const uint4 *)given;", "thread 1 of block 0: a misaligned access"),
        ("shared[256] = 1;", "stores past its 1024 bytes of shared memory"),
        ("if (t > 40) __syncthreads();", "thread 41 of block 0: it waits for ever at a barrier"),
        ("if (t != 3) x[t] = __shfl_sync(~0u, t, 0);", "waits for ever at a shuffle"),
        (r#"asm("brev.b32 %0, %1;" : "=r"(x[t]) : "r"(t));"#, "no model of `brev.b32`"),
        ("\nnothing();", "kernel:4"),
    ] {
        assert_fails(run(body, ""), reason);
    }
}

#[test]
fn arguments_must_fit_the_parameters() {
    let text = "int go(float *x, float by, int n) { *x = by * n; return 0; }";
    assert_fails(Program::cuda(text, "g"), "defines no function `g`");
    let (program, mut x) = (Program::cuda(text, "go").unwrap(), vec![0.0_f32]);
    assert_fails(program.run([(&mut x).into()]), "(float *x, float by, int n)");
    assert_fails(program.run([(&mut x).into(), 2.into(), 3.into()]), "do not fit");
    assert_fails(program.run([(&mut x).into(), 2.0.into(), (1_u64 << 31).into()]), "do not fit");
    program.run([(&mut x).into(), 0.1_f32.into(), (-3).into()]).unwrap();
    assert_eq!(x, [0.1 * -3.0]);
}

#[test]
fn an_integer_must_fit_its_parameter_of_any_width() {
    for (name, low, high) in [
        ("signed char", -128, 127),
        ("unsigned short", 0, 65535),
        ("const unsigned int", 0, u32::MAX.into()),
        ("int32_t", i32::MIN.into(), i32::MAX.into()),
        ("long long", i64::MIN.into(), i64::MAX.into()),
        ("size_t", 0, i128::from(u64::MAX)),
    ] {
        let text = format!("int go(double *x, {name} n) {{ *x = n; return 0; }}");
        let (program, mut x) = (Program::cuda(&text, "go").unwrap(), vec![0.0_f64]);
        for value in [low - 1, low, high, high + 1] {
            let signed = i64::try_from(value).map(Argument::from);
            let Ok(n) = signed.or(u64::try_from(value).map(Argument::from)) else { continue };
            let ran = program.run([(&mut x).into(), n]);
            if (low..=high).contains(&value) {
                assert!(ran.is_ok() && x == [value as f64], "{name} {value}");
            } else {
                assert_fails(ran, "do not fit");
            }
        }
    }
}

/// The first warp waits for the second, through instructions that only this test has.
#[test]
fn a_consumer_waits_for_its_producer_in_a_users_model() {
    let models = r#"
        static unsigned posted;
        PTX(post) { posted++; }
        PTX(await) { SHIM_WAIT_UNTIL(posted >= PTX_U32(operands[1]), name); PTX_U32(operands[0]) = 1; }"#;
    let body = r#"
        if (t >= 32) { shared[t - 32] = 3 * t; asm volatile("post.release::cta;"); return; }
        asm volatile("{ .reg .pred p;\n AGAIN: await.acquire p, %0; @!p bra AGAIN; }" :: "r"(COUNT) : "memory");
        x[t] = shared[31 - t];"#;
    let (x, _) = run(&body.replace("COUNT", "32"), models).unwrap();
    assert!((0..32).all(|t| x[t] == 3 * (63 - t as u32)), "{x:?}");
    assert_fails(run(&body.replace("COUNT", "33"), models), "waits for ever at await.acquire");
}

#[test]
fn shuffles_and_named_barriers_pass_values_between_threads() {
    let body = r#"
        shared[t] = __shfl_xor_sync(~0u, t, 5);
        if (t < 32) { asm volatile("bar.sync 3, 64;"); x[t] = shared[t + 32]; }
        else asm volatile("bar.arrive 3, 64;");"#;
    let (x, _) = run(body, "").unwrap();
    assert!((0..32).all(|t| x[t] == (t as u32 + 32) ^ 5), "{x:?}");
}

#[test]
fn bank_conflicts_are_counted() {
    let conflicts = |instruction: &str, stride: usize| {
        let body = format!(
            r#"asm volatile("{instruction};" : "+r"(x[t]) : "r"(t % 8 * {stride}), "l"(given));"#
        );
        run(&body, "").unwrap().1.bank_conflicts
    };
    let load = "ldmatrix.sync.aligned.x1.m8n8.shared.b16 {%0}, [%1]";
    assert_eq!([16, 32, 128].map(|stride| conflicts(load, stride)), [0, 2 * 4, 2 * 7]);
    let copy = "cp.async.cg.shared.global [%1], [%2], 16";
    assert_eq!([16, 128].map(|stride| conflicts(copy, stride)), [0, 8 * 7]);
}
