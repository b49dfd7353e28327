//! The snippets of `docs/tensors.md`.

#[test]
fn snippet_1() -> Result<(), impl std::fmt::Debug> {
    use layout_dsl::tensor::{Tensor, TensorError};
    use layout_dsl::{Layout, layout};

    fn main() -> Result<(), Box<dyn std::error::Error>> {
        let mut matrix = Tensor::new([0; 6], layout!((2,3):(3,1)))?;
        matrix[[1, 2]] = 12;
        assert_eq!(matrix.get([0, 3]), None); // outside mode 1, although offset 3 exists
        assert_eq!(matrix.to_string(), "(2,3):(3,1)\n 0  0  0\n 0  0 12");

        let windows: Layout = "(3,2):(1,1)".parse()?;
        let mut data = [1, 2, 3, 4];
        assert!(Tensor::new(&data, windows)?.iter().eq(&[1, 2, 3, 2, 3, 4]));
        assert!(matches!(Tensor::new(&mut data, windows), Err(TensorError::Overlap { .. })));
        Ok(())
    }
    main()
}

#[test]
fn snippet_2() -> Result<(), impl std::fmt::Debug> {
    use layout_dsl::layout;
    use layout_dsl::tensor::{Tensor, TensorError, TileShape};

    fn main() -> Result<(), TensorError> {
        let mut smem = Tensor::new([0; 1024], layout!(Sw<3,3,3> o (16,64):(64,1)))?;
        let tiles = smem.view_mut().tiles(TileShape::<8, 32>)?;
        std::thread::scope(|scope| {
            for (number, mut tile) in tiles.enumerate() {
                scope.spawn(move || tile.fill(number));
            }
        });
        let mine = smem.view().local_partition(layout!((8,32):(32,1)), 77)?;
        assert!(mine.iter().eq(&[0, 1, 2, 3]));
        Ok(())
    }
    main()
}

#[test]
fn snippet_3() -> Result<(), impl std::fmt::Debug> {
    use layout_dsl::layout;
    use layout_dsl::tensor::{CoordTensor, Tensor, TensorError, TileShape};

    fn main() -> Result<(), TensorError> {
        let (m, n): (usize, usize) = (1000, 300);
        let matrix = Tensor::filled(layout!((?m,?n):(?n,1))?, 1.0_f32)?;
        let tiler = TileShape::<128, 64>;
        assert!(matches!(matrix.view().local_tile(tiler, [7, 4]), Err(TensorError::Overhang { .. })));

        let mut tile = Tensor::zeros(layout!((128,64):(64,1)))?;
        CoordTensor::identity([m, n])?.local_tile(tiler, [7, 4])?.load(&matrix, &mut tile)?;
        assert_eq!(tile.iter().sum::<f32>(), 104.0 * 44.0);
        Ok(())
    }
    main()
}
