!main.
+!main <- remove(public); add(public); remove(private(ann)); .print(last); remove(public).
+news <- .print(gained).
-news <- .print(lost).
