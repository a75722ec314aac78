import pytest

from harness.config import Config, load_config
from harness.corpus.authoring import new_task
from harness.errors import InputError
from harness.matrix.matrix import Matrix
from harness.matrix.plan import plan_matrix, refresh
from harness.steps.opening import SandboxOptions
from tests.harness.test_corpus import edit


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    folder = tmp_path_factory.mktemp("corpus")
    new_task(folder, "notes/a")
    for task, name in (("notes/b", "rules"), ("shop/c", "upgrades")):
        new_task(folder, task)
        edit(folder / task / "task.yaml", "kind:", f"set: {name}\nkind:")
    return folder


def matrix(config, **options):
    return Matrix.from_config(Config(**config), SandboxOptions(None, None), **options)


@pytest.mark.parametrize(
    ("config", "options", "expected"),
    [
        ({"tasks": "*"}, {}, "a"),
        ({"tasks": "not*"}, {}, "a"),
        ({"tasks": "notes/*"}, {}, "ab"),
        ({"tasks": "*, shop"}, {}, "ac"),
        ({}, {}, "abc"),
        ({"sets": "rules, upgrades"}, {}, "bc"),
        ({"sets": "all", "tasks": "shop/*"}, {}, "c"),
        ({"sets": "all"}, {"tasks": ["not*"]}, "ab"),
        ({"tasks": "notes/*"}, {"sets": ["upgrades"]}, "c"),
        ({"sets": "core"}, {"sets": ["all"], "tasks": ["notes"]}, "ab"),
    ],
)
def test_sets_and_globs_choose_tasks(root, config, options, expected):
    tasks = matrix({"task_dir": root, **config}, **options).tasks
    assert "".join(task.folder.name for task in tasks) == expected


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"sets": ["rule"]}, 'did you mean "rules"'),
        ({"sets": []}, 'there is no set ""'),
        ({"sets": ["real"]}, "no task of the set real"),
        ({"tasks": ["*/c"]}, "name others with --sets"),
    ],
)
def test_a_choice_of_nothing_is_an_error(root, options, expected):
    with pytest.raises(InputError, match=expected):
        matrix({"task_dir": root}, **options)


def test_a_mistyped_set_in_the_config_gets_its_line(tmp_path):
    (tmp_path / "m.yaml").write_text("seeds: 1\nsets: [core, reel]")
    with pytest.raises(InputError, match=r'm\.yaml:2: .*did you mean "real"'):
        load_config(tmp_path / "m.yaml")


def test_a_private_corpus_can_add_to_the_shipped_one_and_the_plan_remembers(root):
    both = matrix({}, task_dir=root, with_shipped=True, tasks=["flags/generic-decode", "shop"])
    plan = plan_matrix(both.tasks, both.solvers, both.conditions, range(1), "docker", root, True)
    assert {task: one.set for task, one in plan.tasks.items()} == {
        "flags/generic-decode": "core",
        "shop/c": "upgrades",
    }
    assert plan.versions["corpus"] == f"{both.tasks[0].service.corpus}, private-1"
    assert refresh(plan, root, "docker")[1].keys() == plan.tasks.keys()
    with pytest.raises(InputError, match="no task matches"):
        matrix({}, task_dir=root, tasks=["flags"])


def test_an_id_in_both_corpora_is_refused(tmp_path):
    new_task(tmp_path, "flags/generic-decode")
    with pytest.raises(InputError, match="the shipped corpus has this id too"):
        matrix({}, task_dir=tmp_path, with_shipped=True)
