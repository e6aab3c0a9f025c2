"""Parses, compiles, serializes and compresses modules of the standard library."""
import ast, json, pathlib, re, sys, zlib

files = sorted(pathlib.Path(ast.__file__).parent.glob("*.py"))
for index in range(int(sys.argv[1])):
    source = files[index % len(files)].read_text(encoding="utf-8")
    tree = ast.parse(source)
    compile(tree, "module", "exec")
    words = re.findall(r"\w+", ast.unparse(tree))
    zlib.compress(json.dumps(sorted(set(words))).encode() + source.encode(), 6)
