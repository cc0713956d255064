from dueling.offline.runtime.files import runtime_files
from tests.site.every_route.route import ANYONE, page

ROUTES = [*page("runtime-file", ANYONE)]


def furnish(cast, scene):
    scene.file_name = "pyodide-lock.json"
    scene.digest = runtime_files()[scene.file_name].digest
