//! Runs a turret for five simulated seconds, without a window.

use std::time::Duration;

use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy::time::common_conditions::on_timer;
use bevy_example::{Bullets, Turret, Velocity};
use pool_core::SpawnRate;

fn main() -> AppExit {
    let second = Duration::from_secs(1);
    App::new()
        .add_plugins((MinimalPlugins, bevy_example::plugin))
        .insert_resource(TimeUpdateStrategy::ManualDuration(second / 50))
        .add_systems(Startup, place_turret)
        .add_systems(PostUpdate, report.run_if(on_timer(second)))
        .add_systems(PostUpdate, quit.run_if(on_timer(5 * second)))
        .run()
}

fn place_turret(mut commands: Commands) {
    commands.spawn(Turret(SpawnRate::new(120.0, 8)));
}

fn report(time: Res<Time>, bullets: Res<Bullets>, entities: Query<Has<Disabled>, With<Velocity>>) {
    println!(
        "{:.0} s: {} entities, {} disabled; {}",
        time.elapsed_secs(),
        entities.iter().count(),
        entities.iter().filter(|&disabled| disabled).count(),
        bullets.stats(),
    );
}

fn quit(mut exit: MessageWriter<AppExit>) {
    exit.write(AppExit::Success);
}
