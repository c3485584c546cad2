from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("dictionaries", "0001_initial"), ("projects", "0001_initial")]

    operations = [
        migrations.RenameModel("Dictionary", "StoredDictionary"),
        migrations.RenameModel("Entry", "StoredEntry"),
    ]
