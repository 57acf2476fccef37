+farm::sun <- farm::dig.
