# Mines the sparse matrix in the working folder, once the item count and thresholds arrive on standard input.
suppressMessages(library(arules))
cat("ready\n")
flush(stdout())
given <- scan(file("stdin"), quiet = TRUE)

integers <- function(name) readBin(name, "integer", file.size(name) / 4)
offsets <- integers("offsets")
matrix <- new("ngCMatrix", p = offsets, i = integers("codes"), Dim = as.integer(c(given[1], length(offsets) - 1)))
baskets <- new("transactions", data = matrix, itemInfo = data.frame(labels = as.character(seq_len(given[1]))))
rules <- apriori(
  baskets,
  parameter = list(support = given[2], confidence = given[3], minlen = 2, maxlen = 100, maxtime = 0),
  control = list(verbose = FALSE)
)
writeBin(rules@lhs@data@p, "starts")
writeBin(rules@lhs@data@i, "bodies")
writeBin(rules@rhs@data@i, "heads")
writeBin(as.double(unlist(quality(rules)[c("support", "confidence", "lift")], use.names = FALSE)), "measures")
