from django.apps import AppConfig


class FormulasConfig(AppConfig):
    name = "larp.campaign.formulas"
    # Tables, migrations and backups go by this.
    label = "grimoire"
