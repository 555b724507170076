//! The stages of the procedure, and the models that each holds.

use super::coin::Coin;
use super::confusion::Confusion;
use super::fit::Fitting;
use super::survey::Survey;

pub type Matrices = Box<Fitting<Confusion<1>>>;

pub enum Stage {
    /// Fits without the gold labels, to see whether they bear the crowd out.
    Sign(Box<Fitting<Coin>>),
    Confusion(Survey, Matrices),
    /// Holds the last stage's model, unless the classes were too many for it.
    Coin(Survey, Option<Matrices>, Box<Fitting<Coin>>),
    /// Fits the models in turn, and averages them.
    Average(Vec<Box<Fitting>>),
}

impl Stage {
    /// The model to sweep next. Once all are done, they take turns.
    pub fn at_hand(&mut self) -> Option<&mut Fitting> {
        match self {
            Self::Sign(coin) | Self::Coin(.., coin) => Some(&mut **coin),
            Self::Confusion(_, confusion) => Some(&mut **confusion),
            Self::Average(fits) => {
                let turn = |fit: &&mut Box<Fitting>| fit.is_done().then_some(fit.sweeps);
                fits.iter_mut().min_by_key(turn).map(|fit| &mut **fit)
            }
        }
    }

    /// The models that speak for the estimate so far.
    pub fn fits(&self) -> Vec<&Fitting> {
        match self {
            Self::Confusion(_, fit) | Self::Coin(_, Some(fit), _) => vec![&**fit],
            Self::Sign(coin) | Self::Coin(.., coin) => vec![&**coin],
            Self::Average(fits) => {
                let done = fits.iter().take_while(|fit| fit.is_done()).count();
                fits.iter().take(done + 1).map(AsRef::as_ref).collect()
            }
        }
    }

    /// Whether the procedure has run its course.
    pub fn is_last(&self) -> bool {
        matches!(self, Self::Average(fits) if fits.iter().all(|fit| fit.is_done()))
    }
}
