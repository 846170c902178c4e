"""The libraries export just what the headers declare, which is what packaging/symbols.txt lists."""

import re
import shutil
import unittest

from shipping_support import BUILD, ROOT, ShippingTest

ADVICE = f"""
The API has changed. If that is meant, list it again with
    nm -Dj --defined-only {BUILD}/libfifteen.so | LC_ALL=C sort >{ROOT}/packaging/symbols.txt
If a released name has gone, or has changed its meaning, raise abi_version in cmake/libraries.cmake.
"""
HEADERS = sorted((ROOT / "include/fifteen").glob("*.h"))


class Symbols(ShippingTest):
    def exported(self, library, *options):
        table = self.output("nm", "--defined-only", "--extern-only", *options, BUILD / library)
        return set(re.findall(r"^\w+ \w (\S+)$", table, re.M))

    def test_the_list_is_up_to_date(self):
        listed = set((ROOT / "packaging/symbols.txt").read_text().split())
        self.assertEqual(self.exported("libfifteen.so", "--dynamic"), listed, ADVICE)

    def test_the_shared_library_exports_what_fifteen_h_declares(self):
        code = self.output("cc", "-E", "-I", ROOT / "include", ROOT / "include/fifteen/fifteen.h")
        declared = set(re.findall(r"\b(fifteen_\w+)\(", code))
        self.assertIn("fifteen_solve", declared)
        self.assertEqual(self.exported("libfifteen.so", "--dynamic"), declared)

    def test_the_static_library_exports_the_same(self):
        self.assertEqual(self.exported("libfifteen.a"), self.exported("libfifteen.so", "--dynamic"))

    @unittest.skipUnless(shutil.which("clang"), "clang is not installed")
    def test_each_header_stands_alone_in_c99_and_in_cpp(self):
        strictly = ["clang", "-fsyntax-only", "-Wall", "-Wextra", "-pedantic", "-Werror"]
        # Some header holds nothing but macros.
        strictly += ["-Wno-empty-translation-unit", "-I", ROOT / "include"]
        self.output(*strictly, "-std=c99", "-xc", *HEADERS)
        self.output(*strictly, "-std=c++11", "-xc++", *HEADERS)
