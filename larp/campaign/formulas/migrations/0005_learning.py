from django.db import migrations


class Migration(migrations.Migration):
    """Grants and versions move to the app `learning`. Their tables stay."""

    dependencies = [("grimoire", "0004_sort_keys")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[migrations.DeleteModel("Grant"), migrations.DeleteModel("Version")]
        )
    ]
