from servestatic.storage import CompressedManifestStaticFilesStorage


class HashedStorage(CompressedManifestStaticFilesStorage):
    """Names files by their content, down to the imports between our scripts."""

    support_js_module_import_aggregation = True
