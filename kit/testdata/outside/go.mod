module example.test/signed

go 1.26.0

require assay v0.0.0

replace assay => ../../..
