"""Learns checkers by self-play in plain numpy, then plays a random player.

A small network gives each action a probability and each board a value. It plays both sides of a
batch of games, and learns by advantage actor-critic from a few steps at a time.
"""

import argparse
import time

import numpy as np
from numpy.typing import NDArray

import crownhead

Floats = NDArray[np.float32]
Actions = NDArray[np.int64]

GAMES, STEPS, HIDDEN = 256, 8, 128
LEARNING_RATE = 2e-3
DISCOUNT = 0.995
# How far a target trusts what happened later, rather than the next board's value.
TRACE = 0.8
# The reward for keeping the choice of actions open.
ENTROPY = 0.01


class Network:
    """One hidden layer. Its outputs are a logit for each action and, last, the board's value."""

    def __init__(self, rng: np.random.Generator) -> None:
        inputs, outputs = crownhead.PLANES * 32, crownhead.ACTIONS + 1
        self.weights: list[Floats] = [
            rng.normal(0, 0.2, (inputs, HIDDEN)).astype(np.float32),
            np.zeros(HIDDEN, np.float32),
            np.zeros((HIDDEN, outputs), np.float32),
        ]
        self.means = [np.zeros_like(each) for each in self.weights]
        self.squares = [np.zeros_like(each) for each in self.weights]

    def look(self, batch: crownhead.Batch) -> tuple[Floats, Floats, Floats, Floats]:
        """The inputs, hidden layer, probabilities and value of each game."""
        first, bias, second = self.weights
        inputs = batch.planes().reshape(len(batch), -1).astype(np.float32)
        hidden = np.maximum(inputs @ first + bias, 0)
        outputs = hidden @ second
        odds = np.exp(outputs[:, :-1].clip(-30, 30)) * batch.masks()
        return inputs, hidden, odds / odds.sum(axis=1, keepdims=True), outputs[:, -1]

    def improve(self, inputs: Floats, hidden: Floats, wanted: Floats) -> None:
        """One step of Adam, given the way that each output should move."""
        wanted_hidden = (wanted @ self.weights[2].T) * (hidden > 0)
        slopes = [inputs.T @ wanted_hidden, wanted_hidden.sum(axis=0), hidden.T @ wanted]
        for weights, slope, mean, square in zip(
            self.weights, slopes, self.means, self.squares, strict=True
        ):
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope**2 - square)
            weights += LEARNING_RATE * mean / (np.sqrt(square) + 1e-5)


def sample(probabilities: Floats, rng: np.random.Generator) -> Actions:
    sums = probabilities.cumsum(axis=1)
    drawn = (1 - rng.random((len(sums), 1), np.float32)) * sums[:, -1:]
    actions: Actions = (sums >= drawn).argmax(axis=1)
    return actions


def learn(network: Network, batch: crownhead.Batch, rng: np.random.Generator) -> None:
    """Plays a few steps, and makes the actions that did better than expected more likely."""
    steps = []
    for _ in range(STEPS):
        seen, turns = network.look(batch), batch.turns()
        actions = sample(seen[2], rng)
        rewards, ended = batch.step(actions)
        # The next value is the opponent's, except in the middle of a capture.
        carried = np.where(batch.turns() == turns, DISCOUNT, -DISCOUNT) * ~ended
        steps.append((*seen, actions, rewards, carried))
    inputs, hidden, policy, values, actions, rewards, carried = (
        np.stack(column) for column in zip(*steps, strict=True)
    )

    targets, later = np.empty_like(values), network.look(batch)[3]
    for step in reversed(range(STEPS)):
        targets[step] = rewards[step] + carried[step] * later
        later = TRACE * targets[step] + (1 - TRACE) * values[step]

    rows = STEPS * len(batch)
    errors, policy = (targets - values).reshape(rows, 1), policy.reshape(rows, -1)
    taken = np.eye(crownhead.ACTIONS, dtype=np.float32)[actions.ravel()]
    surprise = -np.log(policy + 1e-9)
    opening = policy * (surprise - (policy * surprise).sum(axis=1, keepdims=True))
    wanted = np.hstack([errors * (taken - policy) + ENTROPY * opening, errors])
    network.improve(inputs.reshape(rows, -1), hidden.reshape(rows, -1), wanted)


def score(network: Network, games: int, seed: int) -> float:
    """Its share of the points against a random player, with each colour in half of the games."""
    batch, colors = crownhead.Batch(games, seed=seed), np.arange(games) % 2
    results, playing = np.zeros(games), np.ones(games, bool)
    while playing.any():
        is_ours = batch.turns() == colors
        actions = np.where(is_ours, network.look(batch)[2].argmax(axis=1), batch.random_actions())
        rewards, ended = batch.step(actions, where=playing)
        results += np.where(is_ours, rewards, -rewards)
        playing &= ~ended
    return float(results.mean() + 1) / 2


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=120, help="how long to learn")
    parser.add_argument("--updates", type=int, help="learn so many times, however long that takes")
    parser.add_argument("--games", type=int, default=2000, help="games against the random player")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()

    rng = np.random.default_rng(options.seed)
    network, batch = Network(rng), crownhead.Batch(GAMES)
    updates, end = 0, time.monotonic() + options.seconds
    while time.monotonic() < end if options.updates is None else updates < options.updates:
        learn(network, batch, rng)
        updates += 1
    print(f"learned from {updates * STEPS * GAMES:,} actions")
    print(f"score against a random player: {score(network, options.games, options.seed):.1%}")


if __name__ == "__main__":
    main()
