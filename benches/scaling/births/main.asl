+age(_) <- grow.
