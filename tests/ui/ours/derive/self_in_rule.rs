use pool_core::Poolable;

#[derive(Poolable)]
struct Player {
    #[reset(self.score / 2)]
    score: u32,
    #[reset(vec![self.score])]
    history: Vec<u32>,
    #[reset(format!("was {self:?}"))]
    label: String,
    #[reset(with = |lives| *lives = self.score)]
    lives: u32,
    #[reset(clear, max_capacity = self.history.len())]
    log: String,
}

fn main() {}
