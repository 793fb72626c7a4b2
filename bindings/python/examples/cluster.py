"""Makes a data set on a Dask cluster: positions from random games, labelled by the search.

With --scheduler it uses a running cluster, each of whose workers needs this package. Otherwise it
starts one on this machine. The result is the same either way.
"""

import argparse
from functools import partial

import numpy as np
from distributed import Client, LocalCluster
from numpy.typing import NDArray

import crownhead

Shard = tuple[NDArray[np.uint32], NDArray[np.int32], NDArray[np.int64]]

MOST_STEPS = 60


def make_shard(seed: int, size: int, depth: int) -> Shard:
    """Some packed positions, with the score and the best action of each."""
    batch = crownhead.Batch(size, seed=seed)
    steps = np.random.default_rng(seed).integers(MOST_STEPS, size=size)
    # Each game goes on for its own number of steps, and then to the end of its move.
    while (going := (steps > 0) | batch.capturing()).any():
        batch.step(batch.random_actions(), where=going)
        steps -= 1
    positions = batch.packed()
    # Dask already runs a task on each core.
    scores, actions, _moves = crownhead.search_many(positions, depth=depth, threads=1)
    return positions, scores, actions


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", help="the .npz file to write")
    parser.add_argument("--scheduler", help="the address of a running cluster")
    parser.add_argument("--workers", type=int, help="of a local cluster; the default fills it")
    parser.add_argument("--shards", type=int, default=100)
    parser.add_argument("--size", type=int, default=1000, help="positions in a shard")
    parser.add_argument("--depth", type=int, default=10)
    options = parser.parse_args()

    cluster = options.scheduler or LocalCluster(
        n_workers=options.workers, host="127.0.0.1", dashboard_address=None
    )
    with Client(cluster) as client:
        task = partial(make_shard, size=options.size, depth=options.depth)
        shards: list[Shard] = client.gather(client.map(task, range(options.shards)))
    if not options.scheduler:
        cluster.close()

    positions, scores, actions = (np.concatenate(column) for column in zip(*shards, strict=True))
    np.savez_compressed(options.output, positions=positions, scores=scores, actions=actions)
    print(f"wrote {len(positions):,} labelled positions")


if __name__ == "__main__":
    main()
