import gzip

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from dueling.offline.runtime.files import runtime_files


@require_safe
def runtime_file(request: HttpRequest, digest: str, file_name: str) -> HttpResponse:
    """Published code, and nothing of a campaign's. Another release's file is not found."""
    file = runtime_files().get(file_name)
    if file is None or file.digest != digest:
        raise Http404
    kind = "application/octet-stream"
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        return HttpResponse(file.compressed, kind, headers={"Content-Encoding": "gzip"})
    return HttpResponse(gzip.decompress(file.compressed), kind)
