"""Long calls: progress, Ctrl-C, threads, processes, the table cache, and wrong arguments."""

import inspect
import logging
import os
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import fifteen

from python_support import ENDLESS, SCRATCH, SIX, PackageTest, as_lists, rows_of

BOARD = "7 2 4/5 0 6/8 3 1"

# Calls that would take years, or at least minutes.
ENDLESS_CALLS = {
    "solve": lambda **more: fifteen.solve(**ENDLESS, **more),
    "solve_many": lambda **more: fifteen.solve_many([ENDLESS["board"]] * 3, optimal=True, **more),
    "analyse": lambda **more: fifteen.analyse(ENDLESS["board"], optimal=True, **more),
    "distances": lambda **more: fifteen.distances([ENDLESS["board"]] * 3, **more),
    "scramble": lambda **more: fifteen.scramble("3x3", 10**12, **more),
    "nim": lambda **more: fifteen.nim([10**30], rules="octal:0.007", **more),
}


class Stop(Exception):
    pass


def stop(_progress):
    raise Stop


class Stopping(PackageTest):
    def tearDown(self):
        self.assertEqual(fifteen.solve(BOARD).length, 20)
        self.assertEqual(fifteen.solve(BOARD, threads=2).length, 20)

    def test_ctrl_c(self):
        for name, call in ENDLESS_CALLS.items():
            with self.subTest(name), self.assertRaises(KeyboardInterrupt):
                threading.Timer(0.05, os.kill, [os.getpid(), signal.SIGINT]).start()
                call()

    def test_an_interrupt_at_any_moment_is_not_lost_and_leaves_nothing_behind(self):
        program = """
            import random, signal, threading
            signal.signal(signal.SIGALRM, signal.default_int_handler)
            random.seed(1)
            for call in [fifteen.solve, fifteen.check, fifteen.analyse] * 200:
                try:
                    signal.setitimer(signal.ITIMER_REAL, random.uniform(1e-5, 1e-3))
                    while True:
                        call("1 2/0 3")
                except KeyboardInterrupt:
                    pass
            print(threading.active_count(), fifteen.solve("1 2/0 3").moves)
            """
        self.assertEqual(self.output(program), "1 L\n")

    def test_an_exception_from_progress(self):
        for name, call in ENDLESS_CALLS.items():
            with self.subTest(name), self.assertRaises(Stop):
                call(progress=stop)

    def test_progress_is_told_on_the_calling_thread_which_may_call_again(self):
        def hear(progress):
            self.assertIs(threading.current_thread(), threading.main_thread())
            self.assertEqual(fifteen.solve(BOARD, threads=2).length, 20)
            fifteen.free_tables()
            if progress.nodes > 0:
                self.assertEqual(
                    (progress.activity, progress.done, progress.total), ("searching", 0, 1)
                )
                self.assertGreater(progress.lower_bound, 150)
                raise Stop

        self.assertRaises(Stop, fifteen.solve, **ENDLESS, progress=hear)

    def test_progress_counts_a_batchs_boards(self):
        def hear(progress):
            if progress.done == 2:
                raise Stop(progress.total)

        boards = [fifteen.goal("6x6")] * 2 + [ENDLESS["board"]]
        with self.assertRaisesRegex(Stop, "3"):
            fifteen.solve_many(boards, optimal=True, progress=hear)


class Sharing(PackageTest):
    def test_threads(self):
        def work(tiles):
            board = rows_of(tiles)
            return fifteen.solve(board).length, as_lists(fifteen.distances([board]))[0]

        with ThreadPoolExecutor(8) as pool:
            self.assertEqual(list(pool.map(work, SIX)), [(each, each) for each in SIX.values()])

    def test_other_threads_run_during_a_search(self):
        answered = threading.Event()

        def search():
            with self.assertRaises(Stop):
                fifteen.solve(**ENDLESS, progress=lambda now: answered.is_set() and stop(now))

        with ThreadPoolExecutor(1) as pool:
            searching = pool.submit(search)
            time.sleep(0.05)
            self.assertEqual(fifteen.solve(BOARD, threads=2).length, 20)
            answered.set()
            searching.result()

    def test_pools_of_processes_even_during_a_search(self):
        printed = self.output(
            """
            import multiprocessing, warnings
            warnings.simplefilter("ignore", DeprecationWarning)  # Of any fork beside a thread.

            def use_pools(_progress):
                for method in "fork", "spawn":
                    with multiprocessing.get_context(method).Pool(2) as pool:
                        print(*(each.length for each in pool.map(fifteen.solve, boards)))
                raise SystemExit

            if __name__ == "__main__":
                boards = fifteen.scramble("3x3", 4, distance=15)
                fifteen.solve_many(boards)
                fifteen.solve(**ENDLESS, progress=use_pools)
            """
        )
        self.assertEqual(printed, "15 15 15 15\n" * 2)

    def test_a_child_that_returns_into_a_call_does_not_hang(self):
        printed = self.output(
            """
            import os, warnings
            warnings.simplefilter("ignore", DeprecationWarning)

            def fork(_progress):
                if os.fork():
                    raise SystemExit(os.wait()[1])

            try:
                fifteen.solve(**ENDLESS, progress=fork)
            except fifteen.Error as error:
                print(error)
            """
        )
        self.assertIn("the child of a fork", printed)

    def test_exit_during_a_daemon_threads_search(self):
        printed = self.output(
            """
            import atexit, threading
            atexit.register(lambda: print(fifteen.solve("1 2/0 3").moves))
            searching = threading.Event()
            keywords = {**ENDLESS, "progress": lambda _: searching.set()}
            threading.Thread(target=fifteen.solve, kwargs=keywords, daemon=True).start()
            searching.wait()
            """
        )
        self.assertEqual(printed, "L\n")


class Memory(PackageTest):
    def test_a_batch_keeps_no_reader_for_each_board(self):
        program = """
            import resource
            boards = fifteen.scramble("2x2", 3000, seed=1)
            fifteen.solve_many(boards[:100], threads=1)
            with open("/proc/self/statm") as sizes:
                before = int(sizes.read().split()[1]) * resource.getpagesize()
            fifteen.solve_many(boards, threads=1)
            with open("/proc/self/status") as status:
                peak = next(int(line.split()[1]) for line in status if "VmHWM" in line) * 1024
            print((peak - before) // len(boards))
            """
        self.assertLess(int(self.output(program)), 7000)  # Bytes a board; readers make it 10,000.


class Cache(PackageTest):
    def test_it_is_where_the_command_has_it(self):
        home = SCRATCH / "home"
        for variables, place in [
            ({"FIFTEEN_CACHE": home / "öwn", "XDG_CACHE_HOME": home / "xdg"}, "öwn"),
            ({"FIFTEEN_CACHE": "", "XDG_CACHE_HOME": home / "xdg"}, "xdg/fifteen"),
            ({"FIFTEEN_CACHE": None, "XDG_CACHE_HOME": "relative"}, ".cache/fifteen"),
        ]:
            self.assertFalse((home / place).exists())
            self.output('fifteen.build_tables("3x3")', HOME=home, **variables)
            self.assertTrue(any((home / place).iterdir()))

    def test_stored_tables_are_not_built_again(self):
        with self.assertLogs("fifteen", logging.INFO) as logs:
            self.assertEqual(fifteen.build_tables("3x4"), "5-6")
            fifteen.free_tables()
            self.assertEqual(fifteen.solve(fifteen.scramble("3x4")[0]).tables, "5-6")
        self.assertEqual(["building the 5-6 tables" in line for line in logs.output], [True])

    def test_the_kernel_can_be_named(self):
        program = """
            try:
                print(fifteen.solve("1 2/0 3").moves)
            except fifteen.InputError as error:
                print(error)
            """
        self.assertEqual(self.output(program, FIFTEEN_KERNEL="portable"), "L\n")
        self.assertIn("FIFTEEN_KERNEL", self.output(program, FIFTEEN_KERNEL="abacus"))


class Arguments(PackageTest):
    GOOD = {
        "board": "1 2/0 3",
        "boards": ["1 2/0 3"],
        "heaps": [1, 2],
        "moves": "L",
        "product": "(1 2)",
        "puzzle": "2x2",
        "text": "1 2/0 3",
        "to": "blank",
        "what": "2x2",
    }
    BATCH_KEYWORDS = "goal only puzzle metric tables time memory threads progress".split()
    NEVER_VALID = [object(), -1, -1.5, float("nan"), 1j, "\0", {"a": 1}, [object()], [[-7]]]

    def test_each_parameter_refuses_nonsense(self):
        functions = [f for f in map(vars(fifteen).get, fifteen.__all__) if inspect.isfunction(f)]
        self.assertGreater(len(functions), 20)
        for function in functions:
            parameters = dict(inspect.signature(function).parameters)
            takes_batch_keywords = parameters.pop("keywords", None)
            needed = [name for name, each in parameters.items() if each.default is each.empty]
            for name in [*parameters, *self.BATCH_KEYWORDS * bool(takes_batch_keywords)]:
                for value in self.NEVER_VALID:
                    given = {**{each: self.GOOD[each] for each in needed}, name: value}
                    with self.subTest(function=function.__name__, name=name, value=value):
                        with self.assertRaises((TypeError, fifteen.InputError)):
                            function(*[given.pop(each) for each in needed], **given)

    def test_numbers_are_not_wrapped(self):
        self.assertRaisesRegex(fifteen.InputError, "seed", fifteen.scramble, "3x3", seed=2**64)
        for name in "threads", "memory", "effort":
            self.assertRaisesRegex(
                fifteen.InputError, name, fifteen.solve, BOARD, **{name: 2**64 + 1}
            )
        for seconds in float("inf"), 10**400:
            self.assertEqual(fifteen.solve(BOARD, time=seconds).length, 20)
