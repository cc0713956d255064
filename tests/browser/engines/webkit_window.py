"""A phone-sized WebKitGTK browser that WebKitWebDriver can drive. Its argument is its profile.

The MiniBrowser that comes with the driver keeps nothing on disk, and is wider than a phone.
This runs under the system's Python, which has the GObject bindings.
"""

import signal
import sys

import gi

gi.require_versions({"Gtk": "3.0", "WebKit2": "4.1"})
from gi.repository import GLib, Gtk, WebKit2  # noqa: E402


def open_tab(session, context):
    view = WebKit2.WebView(web_context=context, is_controlled_by_automation=True)
    view.get_settings().set_enable_write_console_messages_to_stdout(True)
    window = Gtk.Window(default_width=390, default_height=844)
    window.add(view)
    window.show_all()
    view.connect("close", lambda view: window.destroy())
    view.load_uri("about:blank")
    return view


def accept(context, session):
    application = WebKit2.ApplicationInfo()
    application.set_name("phone")
    application.set_version(1, 0, 0)
    session.set_application_info(application)
    session.connect("create-web-view", open_tab, context)


def main(profile):
    data = WebKit2.WebsiteDataManager(
        base_data_directory=f"{profile}/data", base_cache_directory=f"{profile}/cache"
    )
    data.set_network_proxy_settings(WebKit2.NetworkProxyMode.NO_PROXY, None)
    context = WebKit2.WebContext(
        website_data_manager=data, process_swap_on_cross_site_navigation_enabled=True
    )
    context.get_cookie_manager().set_persistent_storage(
        f"{profile}/cookies.sqlite", WebKit2.CookiePersistentStorage.SQLITE
    )
    context.set_automation_allowed(True)
    context.connect("automation-started", accept)
    GLib.unix_signal_add(GLib.PRIORITY_DEFAULT, signal.SIGTERM, Gtk.main_quit)
    Gtk.main()


main(sys.argv[1])
