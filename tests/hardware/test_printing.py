"""The committed STL files are fresh and printable, and the check refuses meshes that are not."""

import pytest
import trimesh
from manifold3d import Manifold

from hardware.enclosure import meshes, openscad, pictures, printing
from hardware.enclosure.meshes import STL_FILES, Variant
from hardware.generated import picture_stamp
from tests.programs import need

each_file = pytest.mark.parametrize("printed", STL_FILES, ids=lambda printed: printed.name)


def as_mesh(body):
    mesh = body.to_mesh()
    return trimesh.Trimesh(mesh.vert_properties, mesh.tri_verts)


@each_file
def test_each_file_is_fresh(printed):
    assert not printed.is_stale(), "run `make -C hardware`"


@pytest.mark.sweep
@each_file
def test_each_file_prints_without_supports(printed):
    assert printing.faults(printed.load()) == []


def test_no_file_is_left_over():
    assert set(meshes.STL.iterdir()) == {printed.path for printed in STL_FILES}


@pytest.mark.parametrize("scene", pictures.SCENES, ids=lambda scene: scene.name)
def test_each_picture_is_fresh(scene):
    assert picture_stamp(scene.path) == scene.stamp(), "run `make -C hardware`"


def test_editing_a_source_makes_the_files_stale(monkeypatch, tmp_path):
    parameters, *others = meshes.SOURCES
    edited = tmp_path / parameters.name
    monkeypatch.setattr(meshes, "SOURCES", [edited, *others])
    edited.write_text(parameters.read_text())
    assert not any(printed.is_stale() for printed in STL_FILES)
    edited.write_text(parameters.read_text() + "wall = 2;\n")
    assert all(printed.is_stale() for printed in STL_FILES)


@pytest.mark.sweep
def test_a_fresh_export_is_the_committed_shape():
    need("openscad")
    printed = Variant("least", "0.96", "zero").printed("fascia")
    fresh, committed = meshes.solid(meshes.read(printed.render())), meshes.solid(printed.load())
    assert (fresh - committed).volume() + (committed - fresh).volume() < 1


@pytest.mark.sweep
@pytest.mark.parametrize(("name", "value"), [("panel", "3.5"), ("pi", "pico"), ("build", "most")])
def test_an_unknown_choice_is_refused(name, value):
    need("openscad")
    with pytest.raises(openscad.OpenScadError, match=f"{name} must"):
        openscad.export("report.scad", "echo", {name: value})


def test_a_mesh_with_a_hole_is_refused():
    mesh = STL_FILES[0].load()
    assert printing.faults(trimesh.Trimesh(mesh.vertices, mesh.faces[1:])) == ["is not watertight"]


def test_the_shell_would_need_supports_the_other_way_up():
    mesh = Variant("full", "2.42", "zero").printed("shell").load()
    [fault] = printing.faults(as_mesh(meshes.solid(mesh).rotate((180, 0, 0))))
    assert fault.startswith("needs support")


@pytest.mark.parametrize(("flare", "printable"), [(10, True), (12, False)])
def test_a_wall_may_lean_45_degrees_and_no_more(flare, printable):
    funnel = Manifold.cylinder(10, 5, 5 + flare)
    assert (printing.faults(as_mesh(funnel)) == []) == printable


def test_a_part_too_big_for_the_bed_is_refused():
    assert printing.faults(as_mesh(Manifold.cube((181, 10, 10)))) == ["is 181 mm across, too big for a 180 mm bed"]


def test_a_loose_piece_is_refused():
    cube = Manifold.cube((5, 5, 5))
    assert printing.faults(as_mesh(cube + cube.translate((10, 0, 0)))) == ["is in 2 pieces"]
