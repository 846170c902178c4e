"""Installs and packages a build that exists already. test_release.py starts from nothing."""

import re
import shutil
import tarfile
import unittest

from shipping_support import BUILD, ROOT, ShippingTest, files_under

DEB_TOOLS = ["dpkg-shlibdeps", "file"]


class Installed(ShippingTest):
    def install(self):
        """The tree is staged, and then moved to a place that the build has never heard of."""
        staging = {"DESTDIR": str(self.scratch / "stage")}
        self.output("cmake", "--install", BUILD, "--prefix", "/opt/fifteen", env=staging)
        prefix = self.scratch / "moved"
        (self.scratch / "stage/opt/fifteen").rename(prefix)
        self.assertEqual(files_under(self.scratch / "stage"), set())
        return prefix

    def test_every_part_is_there_and_none_names_the_source(self):
        prefix = self.install()
        for pattern in [
            "include/fifteen/fifteen.h",
            "lib*/libfifteen.a",
            "lib*/libfifteen.so",
            "lib*/libfifteen.so.0",
            "share/bash-completion/completions/fifteen",
            "share/doc/fifteen/docs/commands.md",
            "share/doc/fifteen/docs/internals/architecture.md",
            "share/doc/fifteen/examples/solve.c",
            "share/fish/vendor_completions.d/fifteen.fish",
            "share/man/man1/fifteen.1.gz",
            "share/zsh/site-functions/_fifteen",
        ]:
            self.assertTrue(any(path.is_file() for path in prefix.glob(pattern)), pattern)
        for path in [*prefix.rglob("*.cmake"), *prefix.rglob("*.pc")]:
            self.assertNotIn(f"{ROOT}/", path.read_text(), path)

    def test_the_command_and_the_shared_library_through_pkg_config(self):
        self.assert_installation_works(self.install())

    def test_a_static_program_may_use_the_librarys_internal_names(self):
        table = self.output("nm", "--defined-only", "-g", BUILD / "libfifteen_internal.a")
        names = re.findall(r"^\w+ \w ((?!fifteen_)[a-z]\w*)$", table, re.M)
        self.assertGreater(len(names), 100)
        (self.scratch / "own.c").write_text("".join(f"int {name} = 1;\n" for name in names))
        program = self.build_with_pkg_config(self.install(), "own.c", static=True)
        self.assert_solves_hardest(self.output("env", "-i", program))

    def test_find_package(self):
        self.assert_consumer_works(self.configure_consumer(f"CMAKE_PREFIX_PATH={self.install()}"))


class Subproject(ShippingTest):
    def test_it_forces_nothing_on_its_parent(self):
        consumer = self.configure_consumer(
            "URL=unused", "TAG=unused", f"FETCHCONTENT_SOURCE_DIR_FIFTEEN={ROOT}"
        )
        cache = (consumer / "CMakeCache.txt").read_text()
        self.assertIn("\nCMAKE_BUILD_TYPE:STRING=\n", cache)
        self.assertIsNone(re.search(r"^(PKG_CONFIG|MPI|CPACK|CMAKE_INSTALL_LIBDIR)", cache, re.M))
        self.assertNotIn("fifteen_command", self.output("cmake", "--build", consumer, "-t", "help"))
        self.output("cmake", "--install", consumer, "--prefix", self.scratch / "prefix")
        self.assertFalse((self.scratch / "prefix").exists())


class Packages(ShippingTest):
    @unittest.skipUnless(all(map(shutil.which, DEB_TOOLS)), "dpkg-dev or file is not installed")
    def test_the_deb(self):
        self.output("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", self.scratch)
        (deb,) = self.scratch.glob("fifteen_*.deb")
        depends = self.output("dpkg-deb", "--field", deb, "Depends")
        for library in "c6 exif icu jansson jpeg ncursesw png popt tommath".split():
            self.assertIn("lib" + library, depends)
        self.assertNotIn("mpi", depends)
        self.assertIn("libtommath-dev", self.output("dpkg-deb", "--field", deb, "Suggests"))
        self.output("dpkg-deb", "--extract", deb, "root")
        self.assert_installation_works(self.scratch / "root/usr")

    def archived(self, source, directory):
        (self.scratch / directory).mkdir()
        self.output(source / "scripts/archive-source", self.scratch / directory)
        (archive,) = (self.scratch / directory).iterdir()
        self.output("tar", "-xf", archive, "-C", directory)
        with tarfile.open(archive) as opened:
            return self.scratch / directory / archive.name[: -len(".tar.gz")], opened.getnames()

    def test_the_source_archive_can_make_itself_again_without_git(self):
        source, names = self.archived(ROOT, "first")
        self.assertIn(f"{source.name}/CMakeLists.txt", names)
        for litter in ["build/fifteen", "node_modules/a.js", "tests/__pycache__/a.pyc"]:
            (source / litter).parent.mkdir()
            (source / litter).touch()
        self.assertEqual(self.archived(source, "second")[1], names)
