from functools import cache
from typing import Any

from servestatic.storage import CompressedManifestStaticFilesStorage


class HashedStorage(CompressedManifestStaticFilesStorage):
    """Names files by their content, down to the imports between our scripts."""

    support_js_module_import_aggregation = True
    # A chain of imports can need a pass for each link. Django stops as soon as all are settled.
    max_post_process_passes = 15

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # Files are collected before any page is served, and each page asks for a dozen.
        self.url = cache(self.url)  # type: ignore[method-assign]  # for this storage alone
