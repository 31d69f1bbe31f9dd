"""Trains Stable-Baselines3's masked PPO for a few minutes, and measures it.

pip install sb3-contrib
python examples/ppo.py
"""

# mypy: disable-error-code="import-not-found"

import gymnasium
import numpy as np
import torch
from numpy.typing import NDArray
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.evaluation import evaluate_policy
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.vec_env import VecEnv, VecNormalize

import slide2048

STEPS, GAMES = 1_000_000, 200


def environments(count: int, seed: int) -> VecEnv:
    return make_vec_env(lambda: gymnasium.make("slide2048/Game-v0", observation="one_hot"), count, seed)


def train(steps: int) -> MaskablePPO:
    # A merge can score thousands of points, which would swamp the value function's loss.
    envs = VecNormalize(environments(64, seed=1), norm_obs=False)
    model = MaskablePPO("MlpPolicy", envs, learning_rate=1e-3, n_steps=64, batch_size=512, n_epochs=4, seed=1)
    return model.learn(steps)


if __name__ == "__main__":
    torch.set_num_threads(1)
    model = train(STEPS)
    mean, deviation = evaluate_policy(model, environments(20, seed=1000), GAMES)
    print(f"evaluate_policy: mean score {mean:,.0f}, standard deviation {deviation:,.0f}")
    planes = np.eye(18, dtype=np.uint8)

    def ppo(board: NDArray[np.uint8]) -> int:
        mask = slide2048.action_mask(board)
        return int(model.predict(planes[board], action_masks=mask, deterministic=True)[0])

    for bot in slide2048.compare([ppo, "greedy", "random"], games=GAMES, seed=2000)["bots"]:
        print(f"{bot['bot']:8} mean score {bot['summary']['mean_score']:7,.0f}")
