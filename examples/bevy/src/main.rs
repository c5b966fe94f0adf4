//! Fires at a target for five simulated seconds, then leaves the level. There is no window.

use std::time::Duration;

use bevy::prelude::*;
use bevy::state::app::StatesPlugin;
use bevy::time::TimeUpdateStrategy;
use bevy::time::common_conditions::on_timer;
use bevy_example::{Flights, Screen, Target, Turret};
use pool_core::SpawnRate;

fn main() -> AppExit {
    let second = Duration::from_secs(1);
    App::new()
        .add_plugins((MinimalPlugins, StatesPlugin, bevy_example::plugin))
        .insert_resource(TimeUpdateStrategy::ManualDuration(second / 50))
        .add_systems(Startup, build_level)
        .add_systems(PostUpdate, report.run_if(on_timer(second)))
        .add_systems(PostUpdate, leave_level.run_if(on_timer(5 * second)))
        .add_systems(OnEnter(Screen::Menu), quit)
        .run()
}

fn build_level(mut commands: Commands) {
    commands.spawn(Turret(SpawnRate::new(120.0, 8)));
    commands.spawn((Target::default(), Transform::from_xyz(10.0, 0.0, 0.0)));
}

fn report(time: Res<Time>, flights: Res<Flights>, target: Single<&Target>) {
    let (seconds, hits) = (time.elapsed_secs(), target.hits);
    println!("{seconds:.0} s: {hits} hits; {}", flights.stats());
}

fn leave_level(mut screen: ResMut<NextState<Screen>>) {
    screen.set(Screen::Menu);
}

fn quit(flights: Res<Flights>, mut exit: MessageWriter<AppExit>) {
    println!("in the menu: {}", flights.stats());
    exit.write(AppExit::Success);
}
