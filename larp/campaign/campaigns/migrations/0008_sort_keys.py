from django.db import migrations

from larp.base.names import SortKeyField, fill_sort_keys


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0007_arena")]

    operations = [
        migrations.AlterModelOptions(name="member", options={"ordering": ["sort_key"]}),
        migrations.AddField(
            model_name="member", name="sort_key", field=SortKeyField(default="", editable=False)
        ),
        fill_sort_keys("campaigns.Member"),
    ]
