"""Builds from nothing in each way that a user may, from what is committed. That takes minutes, so
it is a step of its own: make check STEPS=release
"""

import unittest

from shipping_support import HARDEST, ROOT, ShippingTest, files_under


@unittest.skipUnless((ROOT / ".git").exists(), "this is not a git checkout")
class Release(ShippingTest):
    def assert_pip_installs(self, source):
        """Builds with the tools that are at hand, and runs the result without them."""
        self.output(ROOT / "scripts/fetch-python-tools", "build")
        python = ROOT / "build/python/tools/bin/python"
        offline = ["--no-index", "--no-build-isolation"]
        self.output(python, "-m", "pip", "install", *offline, "--target", "site", source)
        solving = [python, "-S", "-m", "fifteen", "solve", HARDEST]
        self.assert_solves_hardest(self.output("env", "-i", "PYTHONPATH=site", *solving))

    def test_pip_from_a_git_url(self):
        self.assert_pip_installs(f"git+{ROOT.as_uri()}")

    def test_a_clone_and_the_packages_made_from_it(self):
        self.output("git", "clone", ROOT.as_uri(), "clone")
        self.output("make", "-C", "clone", "install", f"PREFIX={self.scratch}/from-clone")
        self.output("make", "-C", "clone", "package")
        (self.scratch / "clone/build/package").rename(self.scratch / "package")
        (self.scratch / "clone").rename(self.scratch / "gone")
        self.assert_pip_installs(*self.scratch.glob("package/libfifteen-*.whl"))
        (deb,) = self.scratch.glob("package/fifteen_*.deb")
        self.output("dpkg-deb", "--extract", deb, "from-deb")
        for prefix in [self.scratch / "from-clone", self.scratch / "from-deb/usr"]:
            self.assert_installation_works(prefix)
            self.assertIn("<html", (prefix / "share/fifteen/index.html").read_text("utf-8"))

    def test_the_source_archive(self):
        self.output(ROOT / "scripts/archive-source", self.scratch)
        self.output("tar", "-xf", *self.scratch.glob("*.tar.gz"))
        (source,) = self.scratch.glob("fifteen-*[0-9]")
        stage = self.scratch / "a stage"
        place = ["PREFIX=/usr", f"DESTDIR={stage}"]
        self.output("make", "-C", source, "install", "WEB=no", *place)
        self.assert_command_works(stage / "usr")

        (stage / "usr/bin/sixteen").touch()
        self.output("make", "-C", source, "uninstall", *place)
        self.assertEqual(files_under(stage), {"usr/bin/sixteen"})

    def test_fetch_content(self):
        commit = self.output("git", "-C", ROOT, "rev-parse", "HEAD").strip()
        self.assert_consumer_works(self.configure_consumer(f"URL={ROOT.as_uri()}", f"TAG={commit}"))
