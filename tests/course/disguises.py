"""What someone who copies an answer does to hide it. Only our own solutions are parsed here."""

import ast
import builtins


def renamed(source, function, rng):
    """With new names, layout and comments, and the functions in another order."""
    tree = ast.parse(source)
    nodes = list(ast.walk(tree))
    own = {
        each.id
        for each in nodes
        if isinstance(getattr(each, "ctx", 0), ast.Store) and type(each) is ast.Name
    }
    own |= {each.arg for each in nodes if isinstance(each, ast.arg)}
    own |= {each.name for each in tree.body if isinstance(each, ast.FunctionDef)}
    own -= {function, "self", *vars(builtins)}
    names = {name: f"v{rng.randrange(10**9)}" for name in sorted(own)} | {"np": "npy"}
    for node in nodes:
        for field in {
            ast.Name: ["id"],
            ast.arg: ["arg"],
            ast.FunctionDef: ["name"],
            ast.alias: ["asname"],
        }.get(type(node), []):
            setattr(node, field, names.get(getattr(node, field), getattr(node, field)))
    functions = [each for each in tree.body if isinstance(each, ast.FunctionDef)]
    rng.shuffle(functions)
    tree.body = [each for each in tree.body if each not in functions] + functions
    return "".join(f"{line}  # mine\n\n" for line in ast.unparse(tree).split("\n"))


def padded(source, function, rng):
    """Renamed, with prints and idle statements, and functions that nothing calls."""
    tree = ast.parse(source)
    for node in [each for each in ast.walk(tree) if isinstance(each, ast.FunctionDef | ast.For)]:
        for noise in (f"spare = {rng.random()} * 2", "print('here')"):
            node.body.insert(rng.randrange(len(node.body)), ast.parse(noise).body[0])
    unused = "".join(f"\ndef unused{n}(a):\n    return sorted(a)[{n}] + {n}\n" for n in range(20))
    return renamed(ast.unparse(tree) + unused, function, rng)


def rewritten(source, function, rng, share=0.25):
    """Renamed, with a part of some statements pulled out into a variable of its own."""

    class Pull(ast.NodeTransformer):
        def visit_Assign(self, node):
            slots = [
                (parent, field)
                for parent in ast.walk(node.value)
                for field, part in ast.iter_fields(parent)
                if isinstance(part, ast.Call | ast.BinOp | ast.Subscript)
            ]
            if not slots or rng.random() > share:
                return node
            parent, field = rng.choice(slots)
            name = f"part{rng.randrange(10**6)}"
            pulled = ast.Assign([ast.Name(name, ast.Store())], getattr(parent, field), lineno=1)
            setattr(parent, field, ast.Name(name, ast.Load()))
            return [pulled, node]

        visit_Return = visit_AugAssign = visit_Assign

    tree = ast.parse(source.replace(" return\n", " return None\n"))
    return renamed(ast.unparse(Pull().visit(tree)), function, rng)


def heavily_rewritten(source, function, rng):
    return rewritten(source, function, rng, share=1)
