from larp.base.web.routes import Routes

pages: Routes = []

api_routes: Routes = []
