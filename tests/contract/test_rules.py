"""A person's rule, in every host."""

from tests.contract.agent import Turn


def test_a_rule_leads_the_digest_and_denies_the_first_call_and_its_retry(agent, script):
    script("pnpm", "true")
    agent.dejavu("rule", "add", "npm install", "--use", "pnpm add")

    assert "pnpm add" in agent.new_session().splitlines()[1]
    for _ in range(2):
        assert "RUN: pnpm add zod" in agent.run("npm install zod").denial.splitlines()
    assert agent.run("pnpm why 'npm install'") == Turn()
