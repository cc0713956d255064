from django.urls import URLPattern, URLResolver

Routes = list[URLPattern | URLResolver]
