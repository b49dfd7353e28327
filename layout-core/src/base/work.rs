//! A bound on the time that a search may take.

use crate::Error;
use crate::limits::MAX_ANALYSIS_STEPS;

/// The steps that an analysis has taken, so that none can hang a build.
pub(crate) struct Work(pub(crate) usize);

impl Work {
    pub(crate) const fn spend(&mut self, steps: usize) -> Result<(), Error> {
        self.0 += steps;
        if self.0 > MAX_ANALYSIS_STEPS {
            refuse!(TooMuchWork { limit: MAX_ANALYSIS_STEPS });
        }
        Ok(())
    }
}
